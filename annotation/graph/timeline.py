"""What a set of links entails about the start and end points of spans.

Every meaning is a set of constraints p < q or p <= q between end points. Links contradict each other
exactly when the graph of those constraints has a cycle through a strict edge.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from annotation.documents import Link
from annotation.meanings import Meaning, MeaningTable

Point = tuple[str, int]
BoolMatrix = NDArray[np.bool_]

START, END = 0, 1
_A0, _A1, _B0, _B1 = (0, START), (0, END), (1, START), (1, END)
_COINCIDE = [(_A0, "<=", _B0), (_B0, "<=", _A0), (_A1, "<=", _B1), (_B1, "<=", _A1)]
# For "a MEANING b" turned forward; A0 is the start of a, B1 the end of b.
CONSTRAINTS = {
    Meaning.BEFORE: [(_A1, "<", _B0)],
    Meaning.MEETS: [(_A1, "<=", _B0), (_B0, "<=", _A1)],
    Meaning.CONTAINS: [(_A0, "<=", _B0), (_B1, "<=", _A1)],
    Meaning.EQUAL: _COINCIDE,
    Meaning.SAME: _COINCIDE,
    Meaning.OVERLAP: [(_A0, "<", _B1), (_B0, "<", _A1)],
    Meaning.STARTS: _COINCIDE[:2],
    Meaning.ENDS: _COINCIDE[2:],
    Meaning.CAUSES: [(_A0, "<=", _B0)],
    Meaning.CONDITIONS: [(_A0, "<=", _B0)],
    Meaning.NONE: [],
}


@dataclass(frozen=True)
class Contradiction:
    links: list[Link]  # a shortest cycle
    spans: frozenset[str]  # every span caught up in it


class Timeline:
    def __init__(self, links: Iterable[Link], meanings: MeaningTable) -> None:
        edges: dict[tuple[Point, Point], dict] = {}
        spans: dict[str, None] = {}
        for link in links:
            first, meaning, second = meanings.forward(link)
            ends = first, second
            spans[first] = spans[second] = None
            for (a, a_side), sign, (b, b_side) in CONSTRAINTS[meaning]:
                edge = (ends[a], a_side), (ends[b], b_side)
                if edge not in edges or (sign == "<" and not edges[edge]["strict"]):
                    edges[edge] = {"strict": sign == "<", "link": link, "weight": 1}
        for span in spans:
            edges[(span, START), (span, END)] = {"strict": True, "link": None, "weight": 0}
        self._points: nx.DiGraph = nx.DiGraph()
        self._points.add_edges_from((a, b, data) for (a, b), data in edges.items())

    @cached_property
    def _components(self) -> nx.DiGraph:
        return nx.condensation(self._points)

    def contradictions(self) -> list[Contradiction]:
        """One for each strongly connected component that holds a strict edge."""
        component_of = self._components.graph["mapping"]
        strict_edges: dict[int, list[tuple[Point, Point]]] = {}
        for a, b, edge in self._points.edges(data=True):
            if edge["strict"] and component_of[a] == component_of[b]:
                strict_edges.setdefault(component_of[a], []).append((a, b))
        found = []
        for component, edges in strict_edges.items():
            members = self._components.nodes[component]["members"]
            found.append(Contradiction(self._shortest_cycle(members, edges), frozenset(s for s, _ in members)))
        return found

    def _shortest_cycle(self, members: set[Point], strict_edges: list[tuple[Point, Point]]) -> list[Link]:
        # Built edge by edge, since a subgraph of a set would follow the hash seed.
        inside: nx.DiGraph = nx.DiGraph()
        inside.add_edges_from(edge for edge in self._points.edges(sorted(members), data=True) if edge[1] in members)
        tails: dict[Point, list[Point]] = {}
        for tail, head in strict_edges:
            tails.setdefault(head, []).append(tail)
        best: list[Point] = []
        best_length = len(members) + 1
        for head in tails:
            lengths: dict
            paths: dict
            lengths, paths = nx.single_source_dijkstra(inside, head, cutoff=best_length - 1)  # type: ignore[assignment]
            for tail in tails[head]:
                if tail in lengths and lengths[tail] + inside[tail][head]["weight"] < best_length:
                    best, best_length = [tail, *paths[tail]], lengths[tail] + inside[tail][head]["weight"]
        links = (inside[a][b]["link"] for a, b in nx.utils.pairwise(best))
        return list({link.id: link for link in links if link}.values())

    def ends_before(self, span_ids: Sequence[str]) -> BoolMatrix:
        """[i, j] is true where the links entail that span i ends no later than span j starts."""
        component_of = self._components.graph["mapping"]
        starts = np.zeros((len(self._components), len(span_ids)), dtype=bool)
        for index, component in self._placed(span_ids, START, component_of):
            starts[component, index] = True
        reached = _gather_from_descendants(self._components, starts)
        matrix = np.zeros((len(span_ids), len(span_ids)), dtype=bool)
        for index, component in self._placed(span_ids, END, component_of):
            matrix[index] = reached[component]
        return matrix

    @staticmethod
    def _placed(span_ids: Sequence[str], side: int, component_of: dict[Point, int]) -> Iterator[tuple[int, int]]:
        return ((i, component_of[span, side]) for i, span in enumerate(span_ids) if (span, side) in component_of)


def _gather_from_descendants(dag: nx.DiGraph, rows: BoolMatrix) -> BoolMatrix:
    """Each node's row, joined with the rows of all nodes it reaches. Nodes are row numbers."""
    for node in reversed(list(nx.topological_sort(dag))):
        if successors := list(dag.successors(node)):
            rows[node] |= rows[successors].any(axis=0)
    return rows


def transitive_closure(steps: BoolMatrix) -> BoolMatrix:
    """[i, j] is true where one or more steps lead from i to j; so [i, i] marks a cycle."""
    closure = steps.copy()
    for middle in np.flatnonzero(steps.any(axis=0) & steps.any(axis=1)):
        closure[closure[:, middle]] |= closure[middle]
    return closure
