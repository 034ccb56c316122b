"""Reads a series of edits backwards from the present."""

from collections import Counter
from collections.abc import Sequence

from annotation.documents import Link, Span
from annotation.edits import Annotations, Change, SpanChange

_LINES_SHOWN = 4
_LONGEST_QUOTE = 60


def rewind(state: Annotations, changes: Sequence[Change]) -> None:
    """Takes the latest edit back, in place."""
    for change in reversed(changes):
        items: dict = state.spans if isinstance(change, SpanChange) else state.links
        if change.before:
            items[change.before.id] = change.before
        elif change.after:
            del items[change.after.id]


def replay(state: Annotations, changes: Sequence[Change]) -> bool:
    """Makes the next edit, in place. False if an item was not as the edit found it."""
    for change in changes:
        items: dict = state.spans if isinstance(change, SpanChange) else state.links
        if not (item := change.after or change.before) or items.pop(item.id, None) != change.before:
            return False
        if change.after:
            items[item.id] = change.after
    return True


def describe(changes: Sequence[Change], after: Annotations, text: str) -> list[str]:
    """A line for each change, or counts where there are many. `after` is the state that the edit left."""
    if len(changes) > _LINES_SHOWN:
        counts = Counter((_verb(change), change.item) for change in changes)
        return [f"{verb} {number:,} {item}{'s' * (number > 1)}" for (verb, item), number in counts.items()]
    touched = [span for c in changes if isinstance(c, SpanChange) for span in (c.before, c.after) if span]

    def name(item: Span | Link) -> str:
        if isinstance(item, Span):
            return f"{item.type} {_quote(item, text)}"
        source, target = (
            after.spans.get(end) or next(span for span in touched if span.id == end)
            for end in (item.source, item.target)
        )
        return f"{_quote(source, text)} {item.label} {_quote(target, text)}"

    lines = []
    for change in changes:
        old, new = change.before and name(change.before), change.after and name(change.after)
        if not (change.before and change.after):
            lines.append(f"{_verb(change)} {old or new}")
        elif old != new:
            lines.append(f"Changed {old} to {new}")
        else:
            lines.append(f"Changed the {_differing_part(change.before, change.after)} of {new}")
    return lines


def _verb(change: Change) -> str:
    return "Changed" if change.before and change.after else "Added" if change.after else "Removed"


def _quote(span: Span, text: str) -> str:
    words = " ".join(span.quote(text).split())
    return f"“{words[:_LONGEST_QUOTE]}…”" if len(words) > _LONGEST_QUOTE else f"“{words}”"


def _differing_part(before: Span | Link, after: Span | Link) -> str:
    parts = {"fragments": "place", "attributes": "attributes", "arguments": "arguments", "note": "note"}
    differing = [word for part, word in parts.items() if getattr(before, part, None) != getattr(after, part, None)]
    return " and ".join(differing) or "details"
