"""A model's suggestions, and which of them can be offered beside someone's own annotations.

An accepted suggestion keeps its id, and that id's prefix is the lasting mark of where it came from.
"""

import hashlib
from collections.abc import Iterable, Sequence

from pydantic import BaseModel

from annotation.documents import Link, Span, SpanKind
from annotation.edits import Annotations
from annotation.errors import RECORD_CONFIG
from annotation.graph.growing import GrowingTimeline
from annotation.graph.inference import Claim
from annotation.meanings import MeaningTable
from annotation.stages import Layer, layer_of

PREFIX = "suggested-"


class SuggestedSpan(BaseModel):
    model_config = RECORD_CONFIG

    span: Span
    confidence: float


class SuggestedLink(BaseModel):
    model_config = RECORD_CONFIG

    link: Link
    confidence: float


class Suggestions(BaseModel):
    model_config = RECORD_CONFIG

    spans: list[SuggestedSpan] = []
    links: list[SuggestedLink] = []
    withheld: dict[Layer, str] = {}  # why a layer's model gave none


def _id_of(*content: object) -> str:
    """The same each time it is made, so that a rejection lasts."""
    return PREFIX + hashlib.sha256(repr(content).encode()).hexdigest()[:12]


def suggested_span(kind: SpanKind, type_name: str, start: int, end: int, confidence: float) -> SuggestedSpan:
    span = Span(_id_of(kind, start, end), kind, type_name, ((start, end),))
    return SuggestedSpan(span=span, confidence=round(confidence, 3))


def suggested_link(source: str, label: str, target: str, confidence: float) -> SuggestedLink:
    link = Link(_id_of(source, label, target), label, source, target)
    return SuggestedLink(link=link, confidence=round(confidence, 3))


def spans_to_offer(found: Iterable[SuggestedSpan], own: Annotations, length: int) -> list[SuggestedSpan]:
    """None on words that already have a span of that kind."""
    taken = {span.kind: bytearray(length) for span in own.spans.values()}
    for span in own.spans.values():
        for start, end in span.fragments:
            taken[span.kind][start:end] = b"\1" * (end - start)
    return [
        s
        for s in found
        if s.span.id not in own.spans and not any(taken.get(s.span.kind, b"")[s.span.start : s.span.end])
    ]


def links_to_offer(found: Sequence[SuggestedLink], own: Annotations, meanings: MeaningTable) -> list[SuggestedLink]:
    """They fit the annotator's links and each other, the surest winning. None follows from the rest."""

    def pair(link: Link) -> tuple[Layer, frozenset[str]]:
        return layer_of(link, meanings), frozenset((link.source, link.target))

    joined = set(map(pair, own.links.values()))
    fresh = [
        (suggestion, meanings.forward(link))
        for suggestion in sorted(found, key=lambda suggestion: -suggestion.confidence)
        if (link := suggestion.link).id not in own.links and pair(link) not in joined
        if link.source in own.spans and link.target in own.spans
    ]
    if not fresh:
        return []
    given = [meanings.forward(link) for link in own.links.values()]
    ends = [end for source, _, target in (*given, *(claim for _, claim in fresh)) for end in (source, target)]
    everything, fitting = GrowingTimeline(ends, given), list[tuple[SuggestedLink, Claim]]()
    for suggestion, claim in fresh:
        if everything.admits(claim):
            everything.add(claim)
            fitting.append((suggestion, claim))
    # Short steps go first, so that a long one is found to follow from them.
    needed, kept = GrowingTimeline(ends, given), []
    for suggestion, step in sorted(fitting, key=lambda item: everything.points_between(item[1])):
        if not needed.entails(step):
            needed.add(step)
            kept.append(suggestion)
    return kept
