from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.adjudication.differences import compare
from annotation.adjudication.merging import OVERRULE, REJECT, WrittenLink, WrittenSpan, by_majority, merge
from annotation.adjudication.updating import update_gold
from annotation.documents import Document, Link, Span
from annotation.edits import Annotations
from annotation.errors import InputError
from annotation.meanings import MeaningTable
from annotation.stages import StageKind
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
    merged = merge(comparison, decisions).annotations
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


def test_a_link_that_the_other_persons_links_imply_says_so():
    comparison = compared(
        lettered("a Before b, b Before c, a Cause d"), lettered("a Before c, b Before c, a Before b, a Before d")
    )
    implied = {(v.links[0].label, tuple(v.implied_for)) for item in comparison.differences for v in item.versions}
    assert (implied, len(comparison.differences)) == ({("Before", ("ana",)), ("Before", ()), ("Cause", ())}, 3)


def test_the_adjudicator_can_write_a_new_span_and_a_new_link():
    comparison = compared(annotate(TEXT, "pay, ship", links="pay Before ship"), annotate(TEXT, "We shall pay, ship"))
    span, link = comparison.differences
    decisions = {span.id: WrittenSpan("event", "Event", ((3, 12),)), link.id: WrittenLink("During", backwards=True)}
    assert content(gold(comparison, decisions)) == content(annotate(TEXT, "shall pay, ship", links="ship During pay"))


def test_a_majority_settles_what_it_can_and_a_decision_overrules_it():
    people = {
        "ana": lettered("a Before b, a Before c, c Before d, b Equal c", "a,b,c,d,e"),
        "ben": lettered("a Before b, b Before c", "a,b,c,d"),
        "cai": lettered("a After b", "a,b,c"),
    }
    comparison = compare(people, MeaningTable())
    votes = by_majority(comparison)
    # Cai did not mark d, so is no vote against its link; and all three differ on b and c.
    undecided = [item for item in comparison.differences if item.id not in votes]
    assert sorted(len(item.versions) for item in undecided) == [1, 2]
    (only_anas,) = (item for item in comparison.spans if item.holders == {"ana"})
    decisions = {item.id: REJECT for item in undecided} | {only_anas.id: only_anas.versions[0].id}
    merged = merge(comparison, decisions, votes, {only_anas.id: "judge"})
    assert [(s.how, s.annotators) for s in merged.link_sources.values()] == [("majority", ["ana", "ben"])]
    assert [source.how for source in merged.span_sources.values()] == [
        *["agreed"] * 3,
        "majority",
        "accepted",
        "agreed",
        "agreed",
    ]
    assert merged.span_sources[only_anas.id].by == "judge"


def updated(gold, earlier, document, kind=StageKind.ALL):
    merged = merge(compare({"ana": document}, MeaningTable(), kind), {})
    new, merged = update_gold(gold, earlier, merged, kind, MeaningTable())
    return new, merged.annotations


def said(state, text=TEXT):
    return content(Document("doc", text, state.spans.values(), state.links.values()))


def test_merging_again_keeps_direct_edits():
    first, earlier = updated(Annotations(), None, annotate(TEXT, "pay, ship, then", links="pay Before ship"))
    pay, then, ship = first.spans.values()
    added = annotate(TEXT, "invoice").spans[0]
    edited = Annotations.of(
        [pay, replace(ship, note="checked"), added], [*first.links.values(), Link("mine", "Cause", pay.id, added.id)]
    )
    second, _ = updated(edited, earlier, annotate(TEXT, "shall pay, ship, then, invoice", links="pay Before ship"))
    assert said(second) == content(
        annotate(TEXT, "shall pay, ship, invoice", links="pay Before ship, pay Cause invoice")
    )
    assert (second.spans[ship.id].note, then.id in second.spans) == ("checked", False)


@given(work(), work())
def test_without_direct_edits_gold_is_just_the_latest_merge(old, new):
    first, earlier = updated(Annotations(), None, old)
    second, latest = updated(first, earlier, new)
    assert said(second) == content(new)
    assert updated(second, latest, new)[0] == second


def test_what_everyone_has_is_left_out_only_when_overruled():
    comparison = compared(lettered("a Before b"), lettered("a Before b"))
    assert [len(gold(comparison, {comparison.links[0].id: choice}).links) for choice in (REJECT, OVERRULE)] == [1, 0]
