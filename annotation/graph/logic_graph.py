"""The event logic graph: merged events as nodes, with every edge pointing forward in time."""

from dataclasses import dataclass, field

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from annotation.graph.precedence import EventOrder
from annotation.graph.timeline import BoolMatrix, Timeline, transitive_closure
from annotation.meanings import CAUSAL, FORWARD, Meaning, MeaningTable


@dataclass
class Edge:
    source: int
    target: int
    meanings: set[Meaning] = field(default_factory=set)
    links: list[str] = field(default_factory=list)  # empty where the order comes only through times
    anchored: tuple[int, int] | None = None  # two of its events that times put in order


@dataclass(frozen=True)
class LogicGraph:
    """A node goes by the number of its first event. Events that are not usable have no edges."""

    node_of: NDArray[np.intp]
    edges: list[Edge]

    def adjacency(self, meanings: frozenset[Meaning] = FORWARD) -> BoolMatrix:
        """[i, j] is true where an edge with one of these meanings leads from event i's node to event j's."""
        matrix = np.zeros((len(self.node_of), len(self.node_of)), dtype=bool)
        for edge in self.edges:
            matrix[edge.source, edge.target] = not meanings.isdisjoint(edge.meanings)
        return matrix[np.ix_(self.node_of, self.node_of)]

    def essential_edges(self) -> list[Edge]:
        """All causal edges, and the temporal ones that no longer path implies."""
        adjacency = self.adjacency()
        reach = transitive_closure(adjacency)
        return [
            edge
            for edge in self.edges
            if edge.meanings & CAUSAL or not (adjacency[edge.source] & reach[:, edge.target]).any()
        ]


def build_graph(order: EventOrder, meanings: MeaningTable) -> LogicGraph:
    all_events = [event.id for event in order.events]
    index = {event: number for number, event in enumerate(all_events) if order.usable[number]}
    steps: list[tuple[int, int, Meaning, str | None]] = []
    overlapping: nx.Graph = nx.Graph()
    for link in order.links:
        a, meaning, b = meanings.forward(link)
        if a in index and b in index:
            if meaning in FORWARD:
                steps.append((index[a], index[b], meaning, link.id))
            elif meaning is Meaning.OVERLAP:
                overlapping.add_edge(int(order.simultaneous[index[a]]), int(order.simultaneous[index[b]]))

    through_times = Timeline(order.anchors, meanings).ends_before(all_events) & order.precedes
    steps += [(a, b, Meaning.BEFORE, None) for a, b in np.argwhere(through_times).tolist()]

    node_of = _merge_overlaps(order.simultaneous, [(a, b) for a, b, *_ in steps], overlapping)
    nodes = node_of.tolist()
    edges: dict[tuple[int, int], Edge] = {}
    for source, target, meaning, link_id in steps:
        ends = nodes[source], nodes[target]
        if ends[0] != ends[1]:
            edge = edges.setdefault(ends, Edge(*ends))
            edge.meanings.add(meaning)
            if link_id is None:
                edge.anchored = edge.anchored or (source, target)
            else:
                edge.links.append(link_id)
    return LogicGraph(node_of, [edges[ends] for ends in sorted(edges)])


def _merge_overlaps(
    simultaneous: NDArray[np.intp], steps: list[tuple[int, int]], overlapping: nx.Graph
) -> NDArray[np.intp]:
    """In text order, each node joins the first group that it wholly overlaps, unless that makes a cycle."""
    node_of = simultaneous.copy()
    if not overlapping:
        return node_of
    graph: nx.DiGraph = nx.DiGraph()
    graph.add_nodes_from(overlapping)
    graph.add_edges_from((int(node_of[a]), int(node_of[b])) for a, b in steps if node_of[a] != node_of[b])
    groups: dict[int, set[int]] = {}
    for node in sorted(overlapping):
        neighbours = set(overlapping[node])
        for group in sorted(neighbours & groups.keys()):
            if groups[group] <= neighbours and not _joined_by_longer_path(graph, group, node):
                groups[group].add(node)
                node_of[node_of == node] = group
                nx.contracted_nodes(graph, group, node, self_loops=False, copy=False)
                break
        else:
            groups[node] = {node}
    return node_of


def _joined_by_longer_path(graph: nx.DiGraph, a: int, b: int) -> bool:
    without_direct_edges = nx.restricted_view(graph, [], [(a, b), (b, a)])
    return nx.has_path(without_direct_edges, a, b) or nx.has_path(without_direct_edges, b, a)
