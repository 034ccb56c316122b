from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.adjudication.differences import compare
from annotation.adjudication.merging import REJECT, merge
from annotation.documents import Document, Link, Span
from annotation.errors import InputError
from annotation.meanings import MeaningTable
from tests.builders import annotate, content, lettered

TEXT = "We shall pay and then ship and invoice."


def compared(ana, ben):
    return compare({"ana": ana, "ben": ben}, MeaningTable())


def following(name, comparison):
    return {
        item.id: next((version.id for version in item.versions if name in version.annotators), REJECT)
        for item in comparison.differences
    }


def gold(comparison, decisions, text=TEXT):
    merged = merge(comparison, decisions)
    return Document("doc", text, tuple(merged.spans.values()), tuple(merged.links.values()))


@pytest.mark.parametrize(
    ("ana", "ben", "issues"),
    [
        ("a Before b", "b AFTER a", []),
        ("a Overlap b", "b Overlap a", []),
        ("a Before b", "b Before a", ["direction"]),
        ("a Before b", "a Overlap b", ["label"]),
        ("a Before b", "", ["missing"]),
        ("a Before b, a Cause b", "a Before b", ["missing"]),
    ],
)
def test_links_differ_by_meaning_and_not_by_spelling(ana, ben, issues):
    assert [item.issue for item in compared(lettered(ana), lettered(ben)).differences] == issues


def test_links_follow_a_span_whose_boundary_was_settled():
    ana, ben = (annotate(TEXT, f"{words}, ship", links="pay Before ship") for words in ("shall pay", "pay"))
    comparison = compared(ana, ben)
    assert [item.issue for item in comparison.differences] == ["boundary"]
    assert content(gold(comparison, following("ben", comparison))) == content(ben)


def test_a_rejected_span_takes_its_links_with_it():
    comparison = compared(annotate(TEXT, "pay, ship", links="pay Before ship"), annotate(TEXT, "pay"))
    assert content(gold(comparison, {comparison.differences[0].id: REJECT})) == content(annotate(TEXT, "pay"))


def test_gold_needs_every_difference_decided():
    with pytest.raises(InputError, match="still to decide: 2"):
        merge(compared(annotate(TEXT, "pay"), annotate(TEXT, "ship")), {})


def test_a_decision_survives_changes_elsewhere_but_not_changes_to_its_own_item():
    def ids(ana, ben):
        return {item.id for item in compared(lettered(ana), lettered(ben)).differences}

    assert ids("a Before b", "") < ids("c Cause d, a Before b", "e Equal f")
    assert not ids("a Before b", "") & ids("a Overlap b", "")


def test_both_peoples_notes_reach_gold():
    ana, ben = (annotate(TEXT, "pay") for _ in range(2))
    ana, ben = (replace(d, spans=(replace(d.spans[0], note=note),)) for d, note in ((ana, "unsure"), (ben, "modal")))
    assert gold(compared(ana, ben), {}).spans[0].note == "unsure\nmodal"


@st.composite
def work(draw):
    places = draw(
        st.lists(st.tuples(st.integers(0, 8), st.integers(1, 4), st.sampled_from(["event", "time"])), max_size=6)
    )
    spans = [Span(f"T{n}", kind, kind, ((start, start + size),)) for n, (start, size, kind) in enumerate(places)]
    pairs = [(a.id, b.id) for a in spans for b in spans if a.id < b.id]
    linked = draw(st.lists(st.sampled_from(pairs), unique=True, max_size=5)) if pairs else []
    labels = st.sampled_from(["Before", "During", "Cause", "VAGUE"])
    return Document("doc", TEXT, tuple(spans), tuple(Link(f"R{n}", draw(labels), *p) for n, p in enumerate(linked)))


@given(work())
def test_merging_equal_work_returns_it(document):
    assert content(gold(compared(document, document), {})) == content(document)


@given(work(), work())
def test_siding_with_one_person_throughout_gives_their_work(ana, ben):
    comparison = compared(ana, ben)
    assert content(gold(comparison, following("ana", comparison))) == content(ana)
