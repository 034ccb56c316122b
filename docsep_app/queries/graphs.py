from collections import defaultdict

from annotation.documents import Span
from annotation.errors import InputError
from annotation.graph.logic_graph import build_graph
from annotation.graph.precedence import order_events
from annotation.inspection import explain
from annotation.meanings import Meaning
from docsep_app.models import Document
from docsep_app.queries.records import Record
from docsep_app.queries.work import as_document


class GraphNode(Record):
    id: int
    events: list[Span]
    words: list[str]
    usable: bool


class GraphEdge(Record):
    source: int
    target: int
    meanings: list[Meaning]
    through_times: bool


class Graph(Record):
    project: int
    title: str
    text: str
    provenance: str
    gold: int
    nodes: list[GraphNode]
    edges: list[GraphEdge]
    implied_edges: int  # left out, because a longer path says the same
    contradictions: list[list[str]]


def graph_of(document: Document) -> Graph:
    gold = document.works.filter(annotator=None).first()
    if gold is None:
        raise InputError("This document has no gold yet. Its graph appears once it is adjudicated.")
    annotated, meanings = as_document(gold), document.project.meanings()
    order = order_events(annotated, meanings)
    graph = build_graph(order, meanings)
    members = defaultdict(list)
    for node, event in zip(graph.node_of.tolist(), order.events, strict=True):
        members[node].append(event)
    essential = graph.essential_edges()
    return Graph(
        project=document.project_id,
        title=document.title,
        text=document.text,
        provenance=document.provenance,
        gold=gold.pk,
        nodes=[
            GraphNode(
                id=node,
                events=events,
                words=[event.quote(document.text) for event in events],
                usable=bool(order.usable[node]),
            )
            for node, events in members.items()
        ],
        edges=[
            GraphEdge(source=e.source, target=e.target, meanings=sorted(e.meanings), through_times=not e.links)
            for e in essential
        ],
        implied_edges=len(graph.edges) - len(essential),
        contradictions=[explain(found, annotated) for found in order.contradictions],
    )
