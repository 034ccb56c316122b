from collections import Counter
from itertools import combinations, pairwise, permutations
from math import comb
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.errors import InputError
from annotation.graph.description import describe_graph
from annotation.graph.precedence import order_events
from annotation.meanings import MeaningTable
from annotation.questions.audit import CheapRules, rule_names, scores_of
from annotation.questions.chains import Chains
from tests.annotation.questions import brute_force as slow
from tests.builders import annotate, lettered

MEANINGS = MeaningTable()

DOCUMENTS = st.builds(
    slow.random_document,
    st.integers(0, 10**6),
    st.sampled_from([16, 30]),
    st.sampled_from([0.08, 0.3, 1]),
    st.integers(0, 1),
)
OPTIONS = st.fixed_dictionaries(
    {
        "context_length": st.sampled_from([4, 1, 2, 5]),
        "options": st.sampled_from([5, 2, 3]),
        "sentence_gap": st.sampled_from([1, 0, 2]),
        "window_words": st.sampled_from([1000, 15]),
        "links": st.sampled_from(["all", "temporal", "causal"]),
        "max_per_step": st.sampled_from([2, 1]),
        "max_per_document": st.sampled_from([40, 3]),
    }
)


def sentence(event):
    return (int(event[1:]) - 1) // 2


def words_between(a, b):
    return abs(int(a[1:]) + sentence(a) - int(b[1:]) - sentence(b))


def questions_of(build, document, recipe, options):
    """With the rules that both recipes share already checked, and each justification's links looked up."""
    try:
        built = build([document], recipe=recipe, split=(1, 0, 0), **options)
    except InputError:
        return [], []
    links = slow.forward((link.source, slow.MEANING[link.label], link.target) for link in document.links)
    faulty = slow.contradicted(links)
    links = [link for link in links if not faulty & {link[0], link[2]}]
    by_id = {link["id"]: (link["source"], link["meaning"], link["target"]) for link in built.graphs[0]["links"]}
    node, same_event, steps = slow.merged(links), slow.merged(links, ["same"]), Counter()
    for q in built.train:
        q["chain"] = chain = [*q["context"], q["options"][q["answer"]]]
        assert (len(q["context"]), len(q["options"])) == (options["context_length"], options["options"])
        assert len(set(map(node, q["context"] + q["options"]))) == len(q["context"] + q["options"])
        assert not faulty & {*q["context"], *q["options"]}
        assert all(abs(sentence(a) - sentence(b)) >= options["sentence_gap"] for a, b in pairwise(chain))
        why = q["justification"]
        assert [(step["source"], step["target"]) for step in why["steps"]] == list(pairwise(chain))
        assert [wrong["option"] for wrong in why["distractors"]] == [o for o in q["options"] if o != chain[-1]]
        for part in why["steps"] + why["distractors"]:
            part["links"] = slow.forward(map(by_id.get, part["links"]))
            assert set(part["links"]) <= set(links)
        for _, meaning, _ in (link for step in why["steps"] for link in step["links"]):
            assert (
                meaning not in {"temporal": ["causes"], "causal": ["before", "contains"], "all": []}[options["links"]]
            )
        steps[tuple(map(same_event, chain[-2:]))] += 1
    assert len(built.train) <= options["max_per_document"]
    assert max(steps.values()) <= options["max_per_step"]
    assert len({(*q["chain"], frozenset(q["options"])) for q in built.train}) == len(built.train)
    return built.train, links


def test_balanced_questions_have_exactly_one_right_option_and_say_why(build):
    seen = Counter()

    @settings(max_examples=150)
    @given(DOCUMENTS, OPTIONS)
    def check(document, options):
        questions, links = questions_of(build, document, "balanced", options)
        precedes, size = slow.precedence(links), len(document.events)
        for q in questions:
            last, answer = q["chain"][-2:]
            assert all(words_between(last, option) <= options["window_words"] for option in q["options"])
            for step in q["justification"]["steps"]:
                assert (step["source"], step["target"]) in slow.precedence(step["links"]) & precedes
            for wrong in q["justification"]["distractors"]:
                option = wrong["option"]
                seen.update([wrong["reason"], options["links"]])
                if wrong["reason"] == "unrelated":
                    assert len(precedes) < 0.1 * comb(size, 2)
                    assert not ancestors(precedes, option) & ancestors(precedes, answer)
                else:
                    pair = (option, last) if wrong["reason"] == "earlier" else (answer, option)
                    assert pair in slow.precedence(wrong["links"]) & precedes
            assert q["unordered"] == any(wrong["reason"] == "unrelated" for wrong in q["justification"]["distractors"])

    check()
    assert min(seen[kind] for kind in ("earlier", "later", "unrelated", "all", "temporal", "causal")) > 20, seen


def ancestors(precedes, event):
    return {event, *(a for a, b in precedes if b == event)}


def test_paper_questions_follow_edges_and_take_distractors_with_no_common_ancestor(build):
    seen = Counter()

    @settings(max_examples=150)
    @given(DOCUMENTS, OPTIONS)
    def check(document, options):
        questions, links = questions_of(build, document, "paper", options)
        graph, precedes = describe_graph(document, MEANINGS, with_implied=True), slow.precedence(links)
        node = {event.id: found.id for found in graph.nodes for event in found.events}
        edges = {(edge.source, edge.target) for edge in graph.edges}
        for q in questions:
            seen[options["links"]] += 1
            answer = q["chain"][-1]
            assert all((node[a], node[b]) in edges for a, b in pairwise(q["chain"]))
            assert all(step["links"] for step in q["justification"]["steps"])
            centre = min(q["context"], key=lambda event: words_between(event, answer))
            assert all(words_between(centre, option) <= options["window_words"] for option in q["options"])
            family = {node[a] for event in q["chain"] for a in ancestors(precedes, event)}
            for wrong in q["justification"]["distractors"]:
                assert wrong["reason"] == "unrelated"
                assert not family & {node[a] for a in ancestors(precedes, wrong["option"])}

    check()
    assert min(seen[kind] for kind in ("all", "temporal", "causal")) > 20, seen


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (annotate("Nothing happens."), "has 0 events"),
        (lettered("a Before b"), "has 6 events"),
        (annotate("a b c d e f g h i", "a,b,c,d,e,f,g,h,i"), "No link"),
        (annotate("a b c d e f g h i", "a,b,c,d,e,f,g,h,i", links="a Before b"), "no chain of 5"),
        (annotate("a b c d e f g h i", "a,b,c,d,e,f,g,h,i", links="a Before b, b Before a"), "Contradictions"),
        (
            annotate(
                "A. B. C. D. E. F. G. H. I.".replace(" ", "\n\n"),
                "A,B,C,D,E,F,G,H,I",
                links="A Before B, B Before C, C Before D, D Before E",
            ),
            "known order",
        ),
    ],
)
def test_a_document_without_questions_says_why(build, document, reason):
    with pytest.raises(InputError, match=reason):
        build([document])
    with pytest.raises(InputError, match="No document gives"):
        build([document], recipe="paper")


@given(st.lists(st.booleans(), min_size=36, max_size=36), st.integers(1, 5))
def test_counting_chains_agrees_with_listing_them(cells, length):
    steps = np.triu(np.reshape(cells, (6, 6)), 1)
    listed = Counter(chain[-1] for chain in permutations(range(6), length) if all(steps[p] for p in pairwise(chain)))
    assert Chains(steps, length).counts == [listed[event] for event in range(6)]


@pytest.mark.parametrize("length", [5, 13])
def test_counts_stay_exact_beyond_any_machine_number(length):
    assert sum(Chains(np.triu(np.ones((275, 275), dtype=bool), 1), length).counts) == comb(275, length)


def test_chains_are_sampled_evenly():
    chains, random = Chains(np.triu(np.ones((5, 5), dtype=bool), 1), 3), Random(0)
    seen = Counter(chains.sample(4, random) for _ in range(3000))
    assert set(seen) == {(*pair, 4) for pair in combinations(range(4), 2)}
    assert min(seen.values()) > 430


def test_each_cheap_rule_scores_what_its_name_says():
    rules = CheapRules(order_events(lettered("a Before b, b Before c, c Before d, d Before e, e Before f"), MEANINGS))
    (patterns,) = rules.patterns(np.array([[2, 3]]), np.array([[[0, 1, 4, 5]]]), np.array([False]))
    assert {name: score for name, score in zip(rule_names(5), scores_of(patterns, 5)[0], strict=True) if score} == {
        "nearest to the last context event": 0.5,
        "next after it in the text": 1,
        "best connected": 0.2,
        "rank 2 in time": 1,
    }
