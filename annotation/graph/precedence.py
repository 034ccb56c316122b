"""Which events of a document precede which."""

from dataclasses import dataclass

import numpy as np
from networkx.utils import UnionFind
from numpy.typing import NDArray

from annotation.documents import Document, Link, Span
from annotation.errors import InputError
from annotation.graph.timeline import BoolMatrix, Contradiction, Timeline, transitive_closure
from annotation.meanings import CAUSAL, IDENTIFYING, Meaning, MeaningTable

MAX_EVENTS = 10_000


@dataclass(frozen=True)
class EventOrder:
    """Arrays are indexed like `events`, which are in text order."""

    events: list[Span]
    links: list[Link]  # those that touch no contradiction
    contradictions: list[Contradiction]
    usable: BoolMatrix  # false in a contradiction or on a cycle of causes
    precedes: BoolMatrix  # a strict partial order on the usable events
    coreferent: NDArray[np.intp]  # the first event joined to this one by `same` links
    simultaneous: NDArray[np.intp]  # the same, by `same` and `equal` links
    causes: BoolMatrix  # directly, or as a condition

    @property
    def anchors(self) -> list[Link]:
        """The links that have an end which is no event."""
        events = {event.id for event in self.events}
        return [link for link in self.links if link.source not in events or link.target not in events]


def order_events(document: Document, meanings: MeaningTable) -> EventOrder:
    """a precedes b if the links entail a.end <= b.start, a causes or conditions b, or such steps chain."""
    events = document.events
    if len(events) > MAX_EVENTS:
        raise InputError(f"{document.name} has {len(events):,} events; the limit is {MAX_EVENTS:,}. Split it.")
    index = {event.id: number for number, event in enumerate(events)}
    links = list(document.links)
    timeline = Timeline(links, meanings)
    contradictions = timeline.contradictions()
    contradicted = {span for contradiction in contradictions for span in contradiction.spans}
    if contradicted:
        links = [link for link in links if link.source not in contradicted and link.target not in contradicted]
        timeline = Timeline(links, meanings)

    forward = [meanings.forward(link) for link in links]
    between_events = [(index[a], meaning, index[b]) for a, meaning, b in forward if a in index and b in index]
    simultaneous = _first_of_class(len(events), between_events, IDENTIFYING)
    causal = np.zeros((len(events), len(events)), dtype=bool)
    for a, meaning, b in between_events:
        if meaning in CAUSAL and simultaneous[a] != simultaneous[b]:
            causal[simultaneous[a], simultaneous[b]] = True
    precedes = timeline.ends_before(list(index))
    if causal.any():
        causal = causal[np.ix_(simultaneous, simultaneous)]
        precedes = transitive_closure(precedes | causal)

    usable = ~precedes.diagonal() & np.array([event.id not in contradicted for event in events], dtype=bool)
    return EventOrder(
        events=events,
        links=links,
        contradictions=contradictions,
        usable=usable,
        precedes=precedes & usable & usable[:, None],
        coreferent=_first_of_class(len(events), between_events, frozenset({Meaning.SAME})),
        simultaneous=simultaneous,
        causes=causal,
    )


def _first_of_class(size: int, links: list[tuple[int, Meaning, int]], joining: frozenset[Meaning]) -> NDArray[np.intp]:
    classes = UnionFind(range(size))
    for a, meaning, b in links:
        if meaning in joining:
            classes.union(a, b)
    first = np.arange(size)
    for members in classes.to_sets():
        first[list(members)] = min(members)
    return first
