from collections import Counter
from itertools import combinations, pairwise
from random import Random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.graph.precedence import order_events
from annotation.meanings import MeaningTable
from annotation.questions.audit import CheapRules, rule_names
from annotation.questions.chains import Chains
from annotation.questions.recipes import Drafter
from annotation.questions.settings import BuildSettings
from tests.builders import annotate, lettered

MEANINGS = MeaningTable()


def random_document(seed, size, linked, density):
    """Two events a sentence, three words a sentence. Returns the document, and its links as a graph."""
    random = Random(seed)
    in_time = random.sample(range(size), linked)
    graph = nx.DiGraph([*pairwise(in_time[:6]), *(p for p in combinations(in_time, 2) if random.random() < density)])
    graph.add_nodes_from(range(size))
    text = " ".join(f"Then w{n} w{n + 1}." for n in range(0, size, 2))
    links = ",".join(f"w{a} {random.choice(['Before', 'Cause'])} w{b}" for a, b in graph.edges)
    return annotate(text, ",".join(f"w{n}" for n in range(size)), links=links), graph


def drafts_of(document, **options):
    drafter = Drafter(document, order_events(document, MEANINGS), MEANINGS, BuildSettings(**options))
    return [draft for slot in drafter.slots() for draft in slot], drafter


def check_balanced(draft, graph, window):
    before = nx.transitive_closure_dag(graph).has_edge
    chain, last = [*draft.context, draft.answer], draft.context[-1]
    assert len({*chain, *draft.distractors}) == 9
    assert all(before(a, b) and a // 2 != b // 2 for a, b in pairwise(chain))
    assert all(abs(option + option // 2 - last - last // 2) <= window for option in (draft.answer, *draft.distractors))
    unknown = [d for d in draft.distractors if not (before(d, last) or before(draft.answer, d))]
    assert draft.unordered == bool(unknown)
    assert not any(before(d, event) or before(event, d) for d in unknown for event in chain)


@settings(max_examples=15)
@given(st.integers(0, 1000), st.sampled_from([8, 1000]))
def test_in_a_dense_document_exactly_one_option_is_right(seed, window):
    document, graph = random_document(seed, 14, 14, 0.5)
    drafts, _ = drafts_of(document, window_words=window, max_per_document=6)
    assert drafts or window == 8
    for draft in drafts:
        assert not draft.unordered
        check_balanced(draft, graph, window)


def test_a_sparse_document_may_use_unrelated_distractors_and_marks_them():
    document, graph = random_document(1, 30, 6, 0)
    drafts, _ = drafts_of(document)
    assert drafts
    for draft in drafts:
        assert draft.unordered
        check_balanced(draft, graph, 1000)


def test_the_paper_recipe_follows_edges_and_takes_distractors_with_no_common_ancestor():
    document, graph = random_document(2, 30, 12, 0.5)
    drafts, _ = drafts_of(document, recipe="paper")
    assert drafts
    for draft in drafts:
        chain = [*draft.context, draft.answer]
        assert all(graph.has_edge(a, b) and abs(a // 2 - b // 2) >= 2 for a, b in pairwise(chain))
        family = {*chain, *nx.ancestors(graph, draft.answer)}
        assert not any(family & {d, *nx.ancestors(graph, d)} for d in draft.distractors)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (lettered("a Before b"), "has 6 events"),
        (annotate("a b c d e f g h i", "a,b,c,d,e,f,g,h,i"), "No link"),
        (annotate("a b c d e f g h i", "a,b,c,d,e,f,g,h,i", links="a Before b"), "no chain of 5"),
    ],
)
def test_a_document_without_questions_says_why(document, reason):
    drafts, drafter = drafts_of(document)
    assert drafts == []
    assert reason in drafter.why_none()


def test_chains_are_counted_without_being_listed():
    assert Chains(np.triu(np.ones((275, 275), dtype=bool), 1), 5).counts.sum() == 12_635_803_180  # 275 choose 5


def test_chains_are_sampled_evenly():
    chains, random = Chains(np.triu(np.ones((5, 5), dtype=bool), 1), 3), Random(0)
    seen = Counter(chains.sample(4, random) for _ in range(3000))
    assert set(seen) == {(*pair, 4) for pair in combinations(range(4), 2)}
    assert min(seen.values()) > 430


def test_each_cheap_rule_scores_what_its_name_says():
    rules = CheapRules(order_events(lettered("a Before b, b Before c, c Before d, d Before e, e Before f"), MEANINGS))
    hits = dict(zip(rule_names(5), rules.hits(2, 3, [0, 1, 4, 5], unordered=False), strict=True))
    assert {name: score for name, score in hits.items() if score} == {
        "nearest to the last context event": 0.5,
        "next after it in the text": 1,
        "best connected": 0.2,
        "rank 2 in time": 1,
    }
