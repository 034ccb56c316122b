import json
from dataclasses import replace

import networkx as nx
import pytest

from annotation.formats.writing import Format, export
from tests.builders import lettered

LINKS = "a Equal b, b During march, march Before may, may Contains c, d After c, c Cause d, e Before f, f Before e"


def read_back(document, target):
    (content,) = export([document], target).files.values()
    if target is Format.GRAPH_JSON:
        return nx.node_link_graph(json.loads(content), edges="edges")
    graph = nx.parse_graphml(content)
    for fields in (graph.graph, *graph.nodes.values(), *graph.edges.values()):
        fields |= {
            key: json.loads(fields[key]) for key in fields.keys() & {"spans", "links", "meanings", "contradictions"}
        }
    return graph


@pytest.mark.parametrize("target", [Format.GRAPHML, Format.GRAPH_JSON])
def test_networkx_reads_a_graph_that_leads_back_to_its_spans_and_links(target):
    graph = read_back(lettered(LINKS), target)
    first = graph.nodes["n0"]
    assert (first["label"], first["links"]) == ("a / b", ["R1"])
    assert first["spans"][1] == {"id": "b", "words": "b", "start": 2, "end": 3}
    assert dict(graph.edges) == {
        ("n0", "n2"): {"meanings": ["before"], "links": ["R2", "R3", "R4"], "through_times": True},
        ("n2", "n3"): {"meanings": ["before", "causes"], "links": ["R5", "R6"], "through_times": False},
    }
    assert [node for node, usable in graph.nodes(data="usable") if not usable] == ["n4", "n5"]
    assert sorted(*graph.graph["contradictions"]) == ["R7", "R8"]


def test_any_words_make_valid_xml():
    document = lettered("a Before b")
    graph = read_back(replace(document, text=f"< \f{document.text[3:]}"), Format.GRAPHML)
    assert graph.nodes["n0"]["label"] == "<"
