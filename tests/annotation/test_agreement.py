from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from annotation.agreement.disagreements import disagreements
from annotation.agreement.export import TableFormat, table_one
from annotation.agreement.measures import Tally, krippendorffs_alpha, measure
from annotation.agreement.report import compare_annotators
from annotation.agreement.rows import Row
from annotation.agreement.units import Units
from annotation.errors import InputError
from annotation.meanings import MeaningTable
from tests.builders import annotate, lettered


def between(first, second):
    (pair,) = compare_annotators({"one": [first], "two": [second]}, MeaningTable()).pairs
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


def test_an_implied_link_lowers_f1_as_drawn_but_not_after_inference():
    pair = between(lettered("a Before b, b Before c"), lettered("a Before b, b Before c, a Before c"))
    assert (pair.temporal.f1, pair.temporal.relaxed_f1) == (0.8, 1)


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


def test_overlapping_spans_are_paired_one_to_one():
    pair = between(annotate("we shall pay now", "we shall pay now"), annotate("we shall pay now", "shall, pay"))
    assert (pair.events.f1, pair.events.relaxed_f1) == (0, pytest.approx(2 / 3))


def test_pairs_are_pooled_with_their_own_chance_whoever_is_first():
    def pooled(*tables):
        return measure([Tally(Counter(table), pair=(str(n), "")) for n, table in enumerate(tables)], "units").kappa

    large, small = {"yy": 40, "yn": 10, "nn": 50}, {"yn": 2, "nn": 2}
    large, small, turned = (
        {tuple(k[::step]): n for k, n in t.items()} for t, step in ((large, 1), (small, 1), (small, -1))
    )
    # Observed 90 + 2, and expected 50 + 2, of 104.
    assert pooled(large, small) == pooled(large, turned) == pytest.approx(40 / 52)


def alpha_by_listing(units):
    coincidences = Counter()
    for values in units:
        for pair in permutations(values, 2):
            coincidences[pair] += 1 / (len(values) - 1)
    return krippendorffs_alpha(coincidences)


def test_alpha_of_krippendorffs_own_example():
    units = ["111", "2232", "3333", "3333", "2222", "1234", "4444", "1121", "2222", "555", "11", "3"]
    assert alpha_by_listing(units) == pytest.approx(0.743, abs=5e-4)


@st.composite
def opinion(draw):
    events = sorted(draw(st.sets(st.sampled_from("abcde"), min_size=2)))
    pairs = st.sampled_from(list(combinations(events, 2)))
    return events, draw(st.dictionaries(pairs, st.sampled_from(["Before", "After", "Equal"])))


def as_document(events, links):
    return lettered(",".join(f"{a} {label} {b}" for (a, b), label in links.items()), ",".join(events))


@given(st.lists(opinion(), min_size=3, max_size=4))
def test_alpha_counts_each_pair_for_those_who_marked_both_ends(people):
    work = {str(number): [as_document(*person)] for number, person in enumerate(people)}
    alpha = compare_annotators(work, MeaningTable()).alpha
    pairs = [
        [links.get(pair, "none") for events, links in people if set(pair) <= set(events)]
        for pair in combinations("abcde", 2)
    ]
    tokens = [[token in events for events, _ in people] for token in [*"abcdef", "march", "may"]]
    assert (alpha["temporal"], alpha["events"]) == pytest.approx((alpha_by_listing(pairs), alpha_by_listing(tokens)))


@given(opinion(), opinion())
def test_each_cell_off_the_diagonal_has_exactly_its_cases(one, other):
    first, second = as_document(*one), as_document(*other)
    for row in (Row.TEMPORAL, Row.EVENTS):
        figures = getattr(between(first, second), row)
        cases = disagreements(Units({"one": first, "two": second}, MeaningTable()), row)
        assert Counter(cell for case in cases for cell in case.cells) == {
            (a, b): figures.confusion[i][j]
            for (i, a), (j, b) in permutations(enumerate(figures.categories), 2)
            if figures.confusion[i][j]
        }


def test_labels_go_by_meaning():
    work = {"one": [lettered("a Before b, c Before d")], "two": [lettered("b After a, c During d")]}
    labels = compare_annotators(work, MeaningTable()).labels
    assert {(row.label, row.by_first, row.by_second, row.shared) for row in labels if row.row == "temporal"} == {
        ("before", 2, 1, 1),
        ("contains", 0, 1, 0),
    }


@pytest.mark.parametrize(
    ("target", "line"),
    [
        (TableFormat.CSV, "Events,1.000,,,1.000,1.000,8,tokens"),
        (TableFormat.MARKDOWN, "| Events | 1.000 | -- | -- | 1.000 | 1.000 | 8 | tokens |"),
        (TableFormat.LATEX, r"Feature & Kappa & 95\% low & 95\% high & Observed & F1 & Units & Unit \\"),
    ],
)
def test_the_papers_table(target, line):
    report = compare_annotators({"one": [lettered("")], "two": [lettered("")]}, MeaningTable())
    assert line in table_one(report, None, target).splitlines()
