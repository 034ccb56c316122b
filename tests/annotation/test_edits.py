from dataclasses import replace

import pytest

from annotation.documents import Argument, Link, Span
from annotation.edits import Annotations, EditConflict, LinkChange, SpanChange, apply_changes, changes_between
from annotation.errors import InputError

TEXT = "😀 pay then ship"
PAY, SHIP = Span("p", "event", "Event", ((2, 5),)), Span("s", "event", "Event", ((11, 15),))
LINK = Link("r", "Before", "p", "s")
STATE = Annotations.of([PAY, SHIP], [LINK])


def test_the_changes_between_two_states_lead_from_one_to_the_other():
    other = Annotations.of([replace(PAY, fragments=((2, 10),))], [])
    for old, new in ((STATE, other), (other, STATE), (Annotations(), STATE)):
        assert apply_changes(old, changes_between(old, new, TEXT), TEXT) == new


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (SpanChange("span", None, Span("x", "event", "Event", ((11, 99),)), "ship"), "outside the text"),
        (SpanChange("span", None, Span("x", "event", "Event", ((3, 6),)), "pay"), "count Unicode code points"),
        (SpanChange("span", PAY, replace(PAY, arguments=(Argument("Agent", "x"),)), "pay"), "missing span"),
        (SpanChange("span", PAY, SHIP, "ship"), "same id"),
        (LinkChange("link", None, Link("x", "Before", "p", "gone")), "'gone', which is not a span"),
        (LinkChange("link", None, None), "one item"),
    ],
)
def test_a_bad_change_names_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        apply_changes(STATE, [change], TEXT)


@pytest.mark.parametrize(
    "change",
    [
        LinkChange("link", replace(LINK, label="Cause"), None),
        SpanChange("span", None, PAY, "pay"),
        SpanChange("span", PAY, None),
    ],
)
def test_a_change_made_against_another_state_conflicts(change):
    with pytest.raises(EditConflict):
        apply_changes(STATE, [change], TEXT)
