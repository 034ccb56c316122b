"""What two annotators are compared on in one document: tokens, spans and pairs of spans."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from math import comb

from annotation.agreement.measures import Tally
from annotation.documents import Document, Fragments, SpanKind
from annotation.meanings import CAUSAL, Meaning, MeaningTable, read_backwards
from annotation.text import TOKEN

Place = tuple[Fragments, SpanKind]
Pair = tuple[Place, Place]

_NO_LINK = Meaning.NONE.value


def tally_document(first: Document, second: Document, meanings: MeaningTable) -> dict[str, Tally]:
    """Both documents must have the same text."""
    tokens = [token.span() for token in TOKEN.finditer(first.text)]
    tallies = {
        "events": _tally_tokens(first, second, "event", tokens),
        "times": _tally_tokens(first, second, "time", tokens),
        "spans": Tally().count_items(
            *({(span.fragments, span.type.casefold()) for span in document.spans} for document in (first, second))
        ),
    }
    shared = _places(first) & _places(second)
    events = sum(kind == "event" for _, kind in shared)
    pair_counts = {
        "temporal": comb(events, 2),
        "anchors": comb(len(shared), 2) - comb(events, 2),
        "causal": comb(events, 2),
    }
    first_links, second_links = _readings(first, meanings), _readings(second, meanings)
    for row, pairs in pair_counts.items():
        tallies[row] = _tally_pairs(first_links[row], second_links[row], shared, pairs)
    return tallies


def _places(document: Document) -> set[Place]:
    return {(span.fragments, span.kind) for span in document.spans if span.kind != "other"}


def _tally_tokens(first: Document, second: Document, kind: SpanKind, tokens: list[tuple[int, int]]) -> Tally:
    starts, ends = [start for start, _ in tokens], [end for _, end in tokens]
    spans = [{span.fragments for span in document.spans if span.kind == kind} for document in (first, second)]
    a, b = (
        {
            token
            for fragments in marked
            for start, end in fragments
            for token in range(bisect_right(ends, start), bisect_left(starts, end))
        }
        for marked in spans
    )
    confusion = {
        ("marked", "marked"): len(a & b),
        ("marked", "not marked"): len(a - b),
        ("not marked", "marked"): len(b - a),
        ("not marked", "not marked"): len(tokens) - len(a | b),
    }
    return Tally(Counter(confusion)).count_items(*spans)


def _readings(document: Document, meanings: MeaningTable) -> dict[str, dict[Pair, set[str]]]:
    """For each row of the table, the meanings given to each pair, read in text order."""
    places: dict[str, Place] = {s.id: (s.fragments, s.kind) for s in document.spans if s.kind != "other"}
    rows: dict[str, dict[Pair, set[str]]] = defaultdict(lambda: defaultdict(set))
    for link in document.links:
        meaning, source, target = meanings[link.label], places.get(link.source), places.get(link.target)
        if meaning is Meaning.NONE or source is None or target is None or source == target:
            continue
        row = "anchors" if "time" in (source[1], target[1]) else "causal" if meaning in CAUSAL else "temporal"
        if source < target:
            rows[row][source, target].add(meaning.value)
        else:
            rows[row][target, source].add(read_backwards(meaning))
    return rows


def _tally_pairs(first: dict[Pair, set[str]], second: dict[Pair, set[str]], shared: set[Place], pairs: int) -> Tally:
    def category(readings: dict[Pair, set[str]], pair: Pair) -> str:
        return "+".join(sorted(readings.get(pair, ()))) or _NO_LINK

    linked = [pair for pair in first.keys() | second.keys() if pair[0] in shared and pair[1] in shared]
    confusion = Counter((category(first, pair), category(second, pair)) for pair in linked)
    confusion[_NO_LINK, _NO_LINK] = pairs - len(linked)
    return Tally(confusion).count_items(
        *({(pair, reading) for pair, readings in links.items() for reading in readings} for links in (first, second))
    )
