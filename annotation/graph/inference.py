"""Whether a link follows from others."""

from collections.abc import Hashable, Iterable

import networkx as nx
from networkx.utils import UnionFind

from annotation.graph.timeline import CONSTRAINTS
from annotation.meanings import CAUSAL, Meaning

# A link turned forward: (source, meaning, target).
Claim = tuple[Hashable, Meaning, Hashable]


class Inference:
    """A temporal link follows if every time line that fits the links fits it too.

    Order never implies a cause, or that two mentions are one event: those follow only through `same` links.
    Nothing follows through a contradiction, from which anything would.
    """

    def __init__(self, claims: Iterable[Claim]) -> None:
        self._starts: dict[Hashable, int] = {}  # a span's end is the next number
        self._same: UnionFind = UnionFind()
        strict: dict[tuple[int, int], bool] = {}
        causal = []
        for source, meaning, target in claims:
            starts = [self._starts.setdefault(span, 2 * len(self._starts)) for span in (source, target)]
            for (a, a_side), sign, (b, b_side) in CONSTRAINTS[meaning]:
                edge = starts[a] + a_side, starts[b] + b_side
                strict[edge] = sign == "<" or strict.get(edge, False)
            if meaning is Meaning.SAME:
                self._same.union(source, target)
            elif meaning in CAUSAL:
                causal.append((source, meaning, target))
        strict |= {(start, start + 1): True for start in self._starts.values()}
        self._causal = {(self._same[source], meaning, self._same[target]) for source, meaning, target in causal}
        self._reach = _reach(strict)

    def entails(self, source: Hashable, meaning: Meaning, target: Hashable) -> bool:
        if meaning is Meaning.NONE or source not in self._starts or target not in self._starts:
            return False
        if meaning is Meaning.SAME:
            return bool(self._same[source] == self._same[target])
        if meaning in CAUSAL:
            return (self._same[source], meaning, self._same[target]) in self._causal
        starts = self._starts[source], self._starts[target]
        return all(
            self._reach[starts[a] + a_side][sign == "<"] >> starts[b] + b_side & 1
            for (a, a_side), sign, (b, b_side) in CONSTRAINTS[meaning]
        )


def _reach(strict: dict[tuple[int, int], bool]) -> dict[int, tuple[int, int]]:
    """For each point, as sets of bits: the points that are no earlier, and those that are later."""
    graph: nx.DiGraph = nx.DiGraph()
    graph.add_edges_from(strict)
    components = nx.condensation(graph)
    reach: dict[int, tuple[int, int]] = {}
    for component in reversed(list(nx.topological_sort(components))):
        members = components.nodes[component]["members"]
        no_earlier, later = sum(1 << point for point in members), 0
        edges = [(a, b) for a in members for b in graph.successors(a)]
        if any(strict[a, b] for a, b in edges if b in members):
            no_earlier, edges = 0, []
        for a, b in edges:
            if b not in members:
                no_earlier |= reach[b][0]
                later |= reach[b][not strict[a, b]]
        reach |= dict.fromkeys(members, (no_earlier, later))
    return reach
