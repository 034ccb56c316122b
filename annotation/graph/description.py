"""A document's event logic graph, with the spans and links behind each node and edge."""

from collections import defaultdict

from pydantic import BaseModel

from annotation.documents import Document
from annotation.errors import RECORD_CONFIG
from annotation.graph.logic_graph import Edge, build_graph
from annotation.graph.precedence import order_events
from annotation.graph.reasons import Reasons
from annotation.meanings import IDENTIFYING, Meaning, MeaningTable


class _Part(BaseModel):
    model_config = RECORD_CONFIG


class GraphEvent(_Part):
    id: str
    words: str
    start: int
    end: int


class GraphNode(_Part):
    id: int
    events: list[GraphEvent]
    links: list[str]  # those that merged its events
    usable: bool


class GraphEdge(_Part):
    source: int
    target: int
    meanings: list[Meaning]
    links: list[str]
    through_times: bool  # no link joins the two directly, so `links` is a path


class DescribedGraph(_Part):
    nodes: list[GraphNode]
    edges: list[GraphEdge]
    implied_edges: int  # left out, because a longer path says the same
    contradictions: list[list[str]]


def describe_graph(document: Document, meanings: MeaningTable, with_implied: bool) -> DescribedGraph:
    order = order_events(document, meanings)
    graph = build_graph(order, meanings)
    ids = [event.id for event in order.events]
    node_of = dict(zip(ids, graph.node_of.tolist(), strict=True))
    members, merging = defaultdict(list), defaultdict(list)
    for event in order.events:
        words = event.quote(document.text)
        members[node_of[event.id]].append(GraphEvent(id=event.id, words=words, start=event.start, end=event.end))
    for link in order.links:
        is_inside = node_of.get(link.source, -1) == node_of.get(link.target)
        if is_inside and meanings[link.label] in (*IDENTIFYING, Meaning.OVERLAP):
            merging[node_of[link.source]].append(link.id)
    reasons = Reasons(order.anchors, meanings, node_of)

    def described(edge: Edge) -> GraphEdge:
        links = reasons.why(*(ids[end] for end in edge.anchored)) if edge.anchored and not edge.links else edge.links
        kinds = sorted(edge.meanings)
        return GraphEdge(
            source=edge.source, target=edge.target, meanings=kinds, links=links, through_times=not edge.links
        )

    edges = graph.edges if with_implied else graph.essential_edges()
    return DescribedGraph(
        nodes=[
            GraphNode(id=node, events=events, links=merging[node], usable=bool(order.usable[node]))
            for node, events in members.items()
        ],
        edges=[described(edge) for edge in edges],
        implied_edges=len(graph.edges) - len(edges),
        contradictions=[[link.id for link in found.links] for found in order.contradictions],
    )
