"""Writes a document's event logic graph as GraphML, or as networkx's node-link JSON."""

import json
import re
from collections.abc import Callable
from typing import Any

import networkx as nx

from annotation.documents import Document
from annotation.graph.description import describe_graph
from annotation.meanings import MeaningTable

_NOT_IN_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")


def write_json(document: Document, meanings: MeaningTable) -> str:
    return json.dumps(nx.node_link_data(_graph(document, meanings, lambda value: value), edges="edges"))


def write_graphml(document: Document, meanings: MeaningTable) -> str:
    return "\n".join([*nx.generate_graphml(_graph(document, meanings, _for_graphml), named_key_ids=True), ""])


def _for_graphml(value: Any) -> Any:
    """GraphML has no lists, so they become JSON."""
    if isinstance(value, list):
        return json.dumps(value)
    return _NOT_IN_XML.sub(" ", value) if isinstance(value, str) else value


def _graph(document: Document, meanings: MeaningTable, encode: Callable[[Any], Any]) -> nx.DiGraph:
    def encoded(**fields: Any) -> dict[str, Any]:
        return {key: encode(value) for key, value in fields.items()}

    described = describe_graph(document, meanings, with_implied=True)
    graph: nx.DiGraph = nx.DiGraph(**encoded(document=document.name, contradictions=described.contradictions))
    for node in described.nodes:
        label, spans = " / ".join(event.words for event in node.events), [event.model_dump() for event in node.events]
        graph.add_node(f"n{node.id}", **encoded(label=label, spans=spans, links=node.links, usable=node.usable))
    for edge in described.edges:
        graph.add_edge(f"n{edge.source}", f"n{edge.target}", **encoded(**edge.model_dump(exclude={"source", "target"})))
    return graph
