from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from annotation.agreement.measures import Tally, measure
from annotation.agreement.report import compare_annotators
from annotation.errors import InputError
from annotation.meanings import MeaningTable
from tests.builders import annotate, lettered


def between(first, second):
    (pair,) = compare_annotators({"one": [first], "two": [second]}, MeaningTable())
    return pair


def test_what_only_one_person_marked_counts():
    words = [f"w{n}" for n in range(100)]
    pair = between(*(annotate(" ".join(words), ",".join(marked)) for marked in (words[:10], words[9:19])))
    assert (pair.events.kappa, pair.events.f1, pair.events.units) == (0.0, pytest.approx(0.1), 100)


def test_a_link_and_its_inverse_agree():
    assert between(lettered("a Before b"), lettered("b AFTER a")).temporal.kappa == 1


@pytest.mark.parametrize(("row", "label"), [("temporal", "Before"), ("causal", "Cause")])
def test_opposite_directions_disagree(row, label):
    result = getattr(between(lettered(f"a {label} b"), lettered(f"b {label} a")), row)
    assert (result.f1, result.observed, result.units) == (0, 14 / 15, 15)


def test_an_extra_link_lowers_f1():
    pair = between(lettered("a Before b, b Before c"), lettered("a Before b, b Before c, a Before c"))
    assert pair.temporal.f1 == 0.8


def test_each_link_counts_in_one_row():
    pair = between(lettered("a Cause b, c During march"), lettered("a Cause b, c During may"))
    assert (pair.causal.kappa, pair.anchors.f1, pair.anchors.units) == (1, 0, 13)
    assert pair.temporal.kappa is None
    assert "Only one category" in pair.temporal.undefined_because


def test_documents_are_pooled_and_not_averaged():
    tables = [{("y", "y"): 45, ("y", "n"): 5, ("n", "y"): 5, ("n", "n"): 45}, {("y", "n"): 1, ("n", "y"): 1}]
    assert measure([Tally(Counter(table)) for table in tables], "units").kappa == pytest.approx(0.765, abs=5e-4)


@given(st.lists(st.tuples(st.sampled_from("xyz"), st.sampled_from("xyz")), max_size=30))
def test_kappa_matches_scikit_learn(ratings):
    ratings += [("x", "y")]
    expected = cohen_kappa_score(*zip(*ratings, strict=True))
    assert measure([Tally(Counter(ratings))], "units").kappa == pytest.approx(expected)


def test_texts_that_differ_only_in_white_space_are_aligned():
    first, second = (
        annotate(text, "paid, left", links="paid Before left") for text in ("We paid, left", "\nWe  paid ,left")
    )
    assert (between(first, second).events.f1, between(first, second).temporal.f1) == (1, 1)


def test_different_texts_are_refused_by_name():
    with pytest.raises(InputError, match="same name: doc"):
        between(lettered(""), replace(lettered(""), text="a b c d e f march may too"))
