"""Which event may follow which in a chain, under a recipe."""

from collections.abc import Container
from functools import cached_property

import numpy as np

from annotation.documents import Document, Link
from annotation.graph.logic_graph import build_graph
from annotation.graph.precedence import EventOrder
from annotation.graph.timeline import BoolMatrix, Timeline, transitive_closure
from annotation.meanings import CAUSAL, FORWARD, IDENTIFYING, Meaning, MeaningTable
from annotation.questions.chains import Chains
from annotation.questions.records import CorpusCounts
from annotation.questions.settings import BuildSettings, LinkKinds, Recipe
from annotation.text import sentence_starts, word_starts

_EDGE_MEANINGS = {LinkKinds.ALL: FORWARD, LinkKinds.TEMPORAL: FORWARD - CAUSAL, LinkKinds.CAUSAL: CAUSAL}


def links_of_kind(links: list[Link], kinds: LinkKinds, meanings: MeaningTable, events: Container[str]) -> list[Link]:
    """Links that can merge events belong to both kinds, and a link to a time is always temporal."""

    def belongs(link: Link) -> bool:
        meaning, joins_events = meanings[link.label], link.source in events and link.target in events
        if kinds is LinkKinds.CAUSAL:
            return joins_events and meaning in (*CAUSAL, *IDENTIFYING, Meaning.OVERLAP)
        return not (joins_events and meaning in CAUSAL)

    return links if kinds is LinkKinds.ALL else [link for link in links if belongs(link)]


class Steps:
    def __init__(self, document: Document, order: EventOrder, meanings: MeaningTable, settings: BuildSettings) -> None:
        self.order, self._document, self._meanings, self._settings = order, document, meanings, settings
        starts, words = [event.start for event in order.events], word_starts(document.text)
        self.words, self._length = np.searchsorted(words, starts, side="right").astype(np.int32), len(words)
        sentences = np.searchsorted(sentence_starts(document), starts, side="right").astype(np.int32)
        self._apart = np.abs(sentences[:, None] - sentences) >= settings.gap
        self._graph = build_graph(order, meanings) if settings.recipe is Recipe.PAPER else None
        self.node_of = self._graph.node_of if self._graph else order.simultaneous
        self.allowed = self._follows(settings.links) & self._apart
        self._unrelated: dict[int, BoolMatrix] = {}

    def _follows(self, kinds: LinkKinds) -> BoolMatrix:
        order, ids = self.order, [event.id for event in self.order.events]
        if self._graph:
            return self._graph.adjacency(_EDGE_MEANINGS[kinds])
        if kinds is LinkKinds.CAUSAL:
            return transitive_closure(order.causes) & order.precedes
        links = links_of_kind(order.links, kinds, self._meanings, set(ids))
        if len(links) == len(order.links):
            return order.precedes
        return Timeline(links, self._meanings).ends_before(ids) & order.precedes

    @cached_property
    def _ancestry(self) -> BoolMatrix:
        """Each event counts as its own ancestor, and as that of its node's others."""
        along_edges = transitive_closure(self._graph.adjacency()) if self._graph else False
        return self.order.precedes | along_edges | (self.node_of[:, None] == self.node_of)

    def unrelated(self, answer: int) -> BoolMatrix:
        """The events that share no ancestor with a chain that ends at `answer`."""
        if answer not in self._unrelated:
            self._unrelated[answer] = np.logical_not(self._ancestry[self._ancestry[:, answer]].any(axis=0))
        return self._unrelated[answer]

    def counts(self) -> CorpusCounts:
        def chains(kinds: LinkKinds) -> int:
            steps = self.allowed if kinds is self._settings.links else self._follows(kinds) & self._apart
            return sum(Chains(steps, self._settings.context_length + 1).counts)

        meanings = [self._meanings[link.label] for link in self._document.links]
        causal = sum(meaning in CAUSAL for meaning in meanings)
        return CorpusCounts(
            documents=1,
            words=self._length,
            events=len(self.order.events),
            times=len(self._document.times),
            temporal_links=sum(meaning not in (Meaning.NONE, Meaning.SAME) for meaning in meanings) - causal,
            causal_links=causal,
            chains=chains(LinkKinds.ALL),
            temporal_chains=chains(LinkKinds.TEMPORAL),
            causal_chains=chains(LinkKinds.CAUSAL),
        )
