"""Small changes to one person's annotations.

A change names an item as it was and as it should become (`None` for absent). It therefore inverts by
swapping the two, and it conflicts exactly when the item is no longer as its author last saw it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from annotation.documents import Link, Span, fragments_fault, link_fault
from annotation.errors import InputError

MAX_NAME_CHARACTERS = 500  # PostgreSQL indexes only short values


class EditConflict(InputError):
    """The edit was made against annotations that have changed since."""


class Locked(InputError):
    """The edit cannot be applied now, but may be later. Its sender should keep it."""


@dataclass(frozen=True, slots=True)
class SpanChange:
    item: Literal["span"]
    before: Span | None
    after: Span | None
    # The words that the author saw at the new offsets, to catch a client that counts differently.
    quote: str | None = None


@dataclass(frozen=True, slots=True)
class LinkChange:
    item: Literal["link"]
    before: Link | None
    after: Link | None


Change = Annotated[SpanChange | LinkChange, Field(discriminator="item")]
Item = TypeVar("Item", Span, Link)


@dataclass(slots=True)
class Annotations:
    spans: dict[str, Span] = field(default_factory=dict)
    links: dict[str, Link] = field(default_factory=dict)

    @classmethod
    def of(cls, spans: Iterable[Span], links: Iterable[Link]) -> "Annotations":
        return cls({span.id: span for span in spans}, {link.id: link for link in links})

    def without_loose_ends(self) -> "Annotations":
        """Without the links and arguments that point to a span which is not here."""
        return Annotations.of(
            (
                replace(span, arguments=tuple(a for a in span.arguments if a.target in self.spans))
                for span in self.spans.values()
            ),
            (link for link in self.links.values() if link.source in self.spans and link.target in self.spans),
        )


def apply_changes(state: Annotations, changes: Sequence[Change], text: str) -> Annotations:
    """The state after all the changes, or an error and no change at all.

    `state` may be partial: it needs the items that the changes name, the links on those spans, and the
    spans at the ends of new links and arguments.
    """
    spans, links = dict(state.spans), dict(state.links)
    for change in changes:
        if isinstance(change, SpanChange):
            if change.after is not None:
                _check_span(change.after, change.quote, text)
            _swap(spans, change.before, change.after)
        else:
            _swap(links, change.before, change.after)

    removed = state.spans.keys() - spans.keys()
    for link in links.values():
        if state.links.get(link.id) != link:
            if fault := link_fault(link, spans):
                raise InputError(f"The {link.label} link {fault}.")
        elif link.source in removed or link.target in removed:
            raise EditConflict("That span has gained a link elsewhere, so it was not removed.")
    for span in spans.values():
        changed = state.spans.get(span.id) != span
        for argument in span.arguments:
            if argument.target in removed or (changed and argument.target not in spans):
                raise InputError(f"The {argument.role} of {span.quote(text)!r} points to a missing span.")
    return Annotations(spans, links)


def require_short_names(names: Iterable[str]) -> None:
    for name in names:
        if len(name) > MAX_NAME_CHARACTERS:
            raise InputError(
                f"The name or id {name[:30]!r}… is longer than the limit of {MAX_NAME_CHARACTERS} characters."
            )


def changes_between(old: Annotations, new: Annotations, text: str) -> list[Change]:
    changes: list[Change] = [
        SpanChange("span", before, after, after.quote(text) if after else None)
        for before, after in _differing(old.spans, new.spans)
    ]
    return changes + [LinkChange("link", before, after) for before, after in _differing(old.links, new.links)]


def _differing(old: dict[str, Item], new: dict[str, Item]) -> list[tuple[Item | None, Item | None]]:
    return [(old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)]


def _check_span(span: Span, quote: str | None, text: str) -> None:
    if fault := fragments_fault(span.fragments, len(text)):
        raise InputError(f"The span {fault}.")
    if span.quote(text) != quote:
        raise InputError(
            f"The text at {span.start} to {span.end} is {span.quote(text)!r}, not {quote!r}. "
            "Offsets count Unicode code points."
        )


def _swap(items: dict[str, Item], before: Item | None, after: Item | None) -> None:
    ids = {item.id for item in (before, after) if item is not None}
    if len(ids) != 1:
        raise InputError("A change must name one item, with the same id before and after.")
    require_short_names(ids)
    (key,) = ids
    if items.get(key) != before:
        raise EditConflict("That annotation was changed elsewhere, perhaps in another tab.")
    if after is None:
        del items[key]
    else:
        items[key] = after
