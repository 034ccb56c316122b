"""What annotators are compared on in one document: tokens, spans and pairs of spans."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from math import comb

from annotation.agreement.rows import Row
from annotation.documents import Document, Span
from annotation.graph.inference import Inference
from annotation.meanings import CAUSAL, SYMMETRIC, Meaning, MeaningTable, read_backwards
from annotation.text import TOKEN

MARKED, NOT_MARKED, NO_LINK = "marked", "not marked", Meaning.NONE.value

# Events and times are numbered in text order, with one number for all that have the same kind and boundaries.
Place = int
Pair = tuple[Place, Place]
PlacedLink = tuple[Place, Meaning, Place]


class Units:
    """The numbering that everyone's annotations of one text share."""

    def __init__(self, work: Mapping[str, Document], meanings: MeaningTable) -> None:
        self.text = next(iter(work.values())).text
        spans = (span for document in work.values() for span in document.spans if span.kind != "other")
        self.places = sorted({(span.fragments, span.kind) for span in spans})
        self.place_at = {place: number for number, place in enumerate(self.places)}
        self.readings = {name: Reading(document, self, meanings) for name, document in work.items()}

    @cached_property
    def token_edges(self) -> tuple[list[int], list[int]]:
        tokens = [token.span() for token in TOKEN.finditer(self.text)]
        return [start for start, _ in tokens], [end for _, end in tokens]

    def tokens_of(self, spans: Iterable[Span]) -> set[int]:
        starts, ends = self.token_edges
        return {
            token
            for span in spans
            for start, end in span.fragments
            for token in range(bisect_right(ends, start), bisect_left(starts, end))
        }

    def count_pairs(self, row: Row, places: set[Place]) -> int:
        events = comb(sum(self.places[place][1] == "event" for place in places), 2)
        return comb(len(places), 2) - events if row is Row.ANCHORS else events


class Reading:
    """One person's annotations, without their ids and spelling."""

    def __init__(self, document: Document, units: Units, meanings: MeaningTable) -> None:
        self._spans = document.spans
        place_of = {s.id: units.place_at[s.fragments, s.kind] for s in document.spans if s.kind != "other"}
        self.places = set(place_of.values())
        times = {place for place in self.places if units.places[place][1] == "time"}
        self.links: dict[Row, set[PlacedLink]] = defaultdict(set)
        for link in document.links:
            first, meaning, second = meanings.forward(link)
            source, target = place_of.get(first), place_of.get(second)
            if meaning is Meaning.NONE or source is None or target is None or source == target:
                continue
            if meaning in SYMMETRIC and target < source:
                source, target = target, source
            row = (
                Row.ANCHORS if source in times or target in times else Row.CAUSAL if meaning in CAUSAL else Row.TEMPORAL
            )
            self.links[row].add((source, meaning, target))

    def spans(self, row: Row) -> dict[tuple, Span]:
        """Keyed by what two people's spans must share to be the same."""
        if row is Row.SPANS:
            return {(span.fragments, span.type.casefold()): span for span in self._spans}
        kind = "event" if row is Row.EVENTS else "time"
        return {(span.fragments, kind): span for span in self._spans if span.kind == kind}

    def categories(self, row: Row) -> dict[Pair, str]:
        """The meanings given to each linked pair, read in text order."""
        found: dict[Pair, str] = {}
        for source, meaning, target in self.links[row]:
            pair, word = ((source, target), meaning) if source < target else ((target, source), read_backwards(meaning))
            found[pair] = "+".join(sorted([*found[pair].split("+"), word])) if pair in found else str(word)
        return found

    @cached_property
    def inference(self) -> Inference:
        return Inference(link for links in self.links.values() for link in links)
