"""Turns spans into a tag for each word and back, and cuts a text into passages. Imports no torch."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from annotation.documents import Document, Span, SpanKind
from annotation.matching import match_spans
from annotation.text import TOKEN, sentence_starts
from modeling.evaluation.matches import Match

KINDS: tuple[SpanKind, ...] = ("event", "time")
OUTSIDE, BEGINS, CONTINUES = range(3)
Place = tuple[int, int]


@dataclass(frozen=True)
class Passage:
    words: list[Place]
    tokens: list[int]
    firsts: list[int]  # the position of each word's first token


def passages_of(document: Document, tokenise: Callable[[str], Sequence[int]], room: int) -> Iterator[Passage]:
    """Whole sentences where they fit. `tokenise` gives a word at least one token, and no more than `room`."""
    text, starts = document.text, sentence_starts(document)
    words = [word.span() for word in TOKEN.finditer(text)]
    pieces = [tokenise(f"{' ' * (not start or text[start - 1].isspace())}{text[start:end]}") for start, end in words]
    openings = [bisect_left(words, (start,)) for start in starts]
    first = 0
    while first < len(words):
        last, length = first, 0
        while last < len(words) and (length := length + len(pieces[last])) <= room:
            last += 1
        if last < len(words) and (opening := openings[bisect_right(openings, last) - 1]) > first:
            last = opening
        passage = Passage(words[first:last], [], [])
        for piece in pieces[first:last]:
            passage.firsts.append(len(passage.tokens))
            passage.tokens.extend(piece)
        yield passage
        first = last


def tags_of(words: Sequence[Place], spans: Iterable[Span]) -> list[tuple[int, str]]:
    """Each word's tag and type, for spans of one kind. Of two that overlap, the longer is learnt."""
    tags, ends = [(OUTSIDE, "")] * len(words), [end for _, end in words]
    for span in sorted(spans, key=lambda span: span.start - span.end):
        for start, end in span.fragments:
            own = range(bisect_right(ends, start), bisect_left(words, (end,)))
            if all(tags[word][0] == OUTSIDE for word in own):
                tags[own.start : own.stop] = [(BEGINS if word == own.start else CONTINUES, span.type) for word in own]
    return tags


def stretches_of(probabilities: Sequence[Sequence[float]]) -> list[range]:
    """The words of each span, from each word's probabilities of the three tags."""
    found: list[range] = []
    for word, chances in enumerate(probabilities):
        if chances[OUTSIDE] < 0.5:
            goes_on = found and found[-1].stop == word and chances[CONTINUES] > chances[BEGINS]
            found.append(range(found.pop().start if goes_on else word, word + 1))
    return found


def span_scores(gold: Sequence[Document], found: Sequence[Sequence[Span]]) -> dict[str, Match]:
    """One to one and whatever the type. Several events on one mention count once."""
    scores = {}
    for kind in KINDS:
        wanted = [list({s.fragments: s for s in document.spans if s.kind == kind}.values()) for document in gold]
        given = [[span for span in spans if span.kind == kind] for spans in found]
        for name, exact in ((f"{kind}s, exact", True), (f"{kind}s, by overlap", False)):
            matched = sum(len(match_spans(a, b, exact)) for a, b in zip(wanted, given, strict=True))
            scores[name] = Match.of(matched, sum(map(len, given)), sum(map(len, wanted)))
    return scores
