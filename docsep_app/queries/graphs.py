from collections import defaultdict

from annotation.graph.logic_graph import build_graph
from annotation.graph.precedence import order_events
from annotation.meanings import Meaning
from docsep_app.models import Work
from docsep_app.queries.records import Record
from docsep_app.queries.work import as_document


class GraphEvent(Record):
    id: str
    words: str


class GraphNode(Record):
    id: int
    events: list[GraphEvent]
    usable: bool


class GraphEdge(Record):
    source: int
    target: int
    meanings: list[Meaning]
    links: list[str]  # none, where the order comes only through times


class Graph(Record):
    revision: int
    nodes: list[GraphNode]
    edges: list[GraphEdge]
    implied_edges: int  # left out, because a longer path says the same


def graph_of(work: Work) -> Graph:
    annotated, meanings = as_document(work), work.document.project.meanings()
    order = order_events(annotated, meanings)
    graph = build_graph(order, meanings)
    members = defaultdict(list)
    for node, event in zip(graph.node_of.tolist(), order.events, strict=True):
        members[node].append(GraphEvent(id=event.id, words=event.quote(annotated.text)))
    essential = graph.essential_edges()
    return Graph(
        revision=work.revision,
        nodes=[GraphNode(id=node, events=events, usable=bool(order.usable[node])) for node, events in members.items()],
        edges=[
            GraphEdge(source=e.source, target=e.target, meanings=sorted(e.meanings), links=e.links) for e in essential
        ],
        implied_edges=len(graph.edges) - len(essential),
    )
