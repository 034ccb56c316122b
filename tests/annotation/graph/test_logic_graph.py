import numpy as np

from annotation.graph.logic_graph import build_graph
from annotation.graph.precedence import order_events
from annotation.meanings import MeaningTable
from tests.builders import lettered

MEANINGS = MeaningTable()


def order_of(links):
    return order_events(lettered(links), MEANINGS)


def pairs(links):
    return {"abcdef"[a] + "abcdef"[b] for a, b in np.argwhere(order_of(links).precedes)}


def nodes(links):
    return "".join("abcdef"[node] for node in build_graph(order_of(links), MEANINGS).node_of)


def names(edges):
    return ["abcdef"[edge.source] + "abcdef"[edge.target] for edge in edges]


def test_order_chains_through_causes_and_coreference():
    assert pairs("b After a, b Cause c, c Coreference d") == {"ab", "ac", "ad", "bc", "bd"}


def test_order_passes_through_times():
    links = "a During march, may Contains b, march Before may"
    assert pairs(links) == {"ab"}
    (edge,) = build_graph(order_of(links), MEANINGS).edges
    assert (names([edge]), edge.links) == (["ab"], [])


def test_overlap_invents_no_order():
    assert pairs("a Before b, b Overlap c, c Before d") == {"ab", "cd", "ad"}


def test_a_contradiction_and_a_cycle_of_causes_stay_out_but_the_rest_is_used():
    order = order_of("a Before b, b Before a, c Cause d, d Cause c, e Before f")
    assert order.usable.tolist() == [False, False, False, False, True, True]
    assert len(order.contradictions) == 1
    assert names(build_graph(order, MEANINGS).edges) == ["ef"]


def test_equal_events_merge_and_contained_ones_do_not():
    assert nodes("a Equal b, b Coreference c, d Contains e") == "aaadef"


def test_overlap_merges_only_events_that_all_overlap_each_other():
    assert nodes("a Overlap b, b Overlap c, d Overlap e, e Overlap f, d Overlap f") == "aacddd"


def test_overlap_does_not_merge_into_a_cycle():
    assert nodes("a Cause b, b Cause c, a Overlap c") == "abcdef"


def test_an_edge_inside_a_merged_node_is_dropped():
    assert build_graph(order_of("a Cause b, a Equal b, c Cause d, c Overlap d"), MEANINGS).edges == []


def test_implied_temporal_edges_fold_away_and_causal_ones_stay():
    graph = build_graph(order_of("a Before b, b Before c, a Before c, c Before d, a Cause d"), MEANINGS)
    assert names(graph.essential_edges()) == ["ab", "ad", "bc", "cd"]
