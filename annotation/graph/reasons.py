"""Which links say that one event precedes another."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import networkx as nx

from annotation.documents import Link
from annotation.graph.timeline import CONSTRAINTS, END, START
from annotation.meanings import CAUSAL, FORWARD, IDENTIFYING, Meaning, MeaningTable

_WHOLE = 2  # an event as such, beside its start and its end


class Reasons:
    def __init__(self, links: Iterable[Link], meanings: MeaningTable, node_of: Mapping[str, int]) -> None:
        """`node_of` has every event. A path may cross a node along the links that merged it."""
        self._links = [(link.id, *meanings.forward(link)) for link in links]
        self._node_of = node_of
        self._known = {(a, b): [link] for link, a, meaning, b in reversed(self._links) if meaning in FORWARD}

    def why(self, earlier: str, later: str) -> list[str]:
        """The ids of a short path of links, from the earlier event on."""
        if (earlier, later) not in self._known:
            path = nx.bidirectional_shortest_path(self._steps, (earlier, _WHOLE), (later, _WHOLE))
            links = (self._steps[a][b]["link"] for a, b in nx.utils.pairwise(path))
            self._known[earlier, later] = list(dict.fromkeys(link for link in links if link is not None))
        return self._known[earlier, later]

    @cached_property
    def _steps(self) -> nx.DiGraph:
        """A step leaves an event by its end and enters the next by its start, or follows a cause."""
        steps: dict[tuple[tuple[str, int], tuple[str, int]], str | None] = {}
        for link, a, meaning, b in self._links:
            ends = a, b
            for (first, first_side), _, (second, second_side) in CONSTRAINTS[meaning]:
                steps.setdefault(((ends[first], first_side), (ends[second], second_side)), link)
            if a in self._node_of and b in self._node_of:
                merges = meaning in IDENTIFYING or (meaning is Meaning.OVERLAP and self._node_of[a] == self._node_of[b])
                if merges or meaning in CAUSAL:
                    steps.setdefault(((a, _WHOLE), (b, _WHOLE)), link)
                if merges:
                    steps.setdefault(((b, _WHOLE), (a, _WHOLE)), link)
        for span in dict.fromkeys(end for _, a, _, b in self._links for end in (a, b)):
            steps[(span, START), (span, END)] = None
            if span in self._node_of:
                steps[(span, START), (span, _WHOLE)] = steps[(span, _WHOLE), (span, END)] = None
        return nx.DiGraph([(a, b, {"link": link}) for (a, b), link in steps.items()])
