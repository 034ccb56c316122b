"""Pairs the spans of two sets of annotations, one to one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from annotation.documents import Span, in_text_order


def match_spans(first: Iterable[Span], second: Iterable[Span], exact: bool = False) -> list[tuple[Span, Span]]:
    """Spans of one kind: first those on the same words, then, unless `exact`, those that overlap, in text order."""
    left, right = in_text_order(first), in_text_order(second)
    pairs: list[tuple[Span, Span]] = []
    passes: list[Callable[[Span], Hashable]] = [
        lambda span: (span.kind, span.fragments, span.type.casefold()),
        lambda span: (span.kind, span.fragments),
        *([] if exact else [lambda span: span.kind]),
    ]
    for key in passes:
        groups: dict[Hashable, tuple[list[Span], list[Span]]] = defaultdict(lambda: ([], []))
        for side, spans in enumerate((left, right)):
            for span in spans:
                groups[key(span)][side].append(span)
        pairs += [pair for group in groups.values() for pair in _overlapping(*group)]
        taken_left, taken_right = {a.id for a, _ in pairs}, {b.id for _, b in pairs}
        left, right = [a for a in left if a.id not in taken_left], [b for b in right if b.id not in taken_right]
    return pairs


def _overlapping(first: list[Span], second: list[Span]) -> Iterable[tuple[Span, Span]]:
    i = j = 0
    while i < len(first) and j < len(second):
        if first[i].overlaps(second[j]):
            yield first[i], second[j]
            i, j = i + 1, j + 1
        elif first[i].end <= second[j].end:
            i += 1
        else:
            j += 1
