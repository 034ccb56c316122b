from uuid import uuid4

import pytest

from annotation.edits import Annotations, apply_changes
from docsep_app.models import Work
from docsep_app.queries.work import annotations_of
from docsep_app.services.work import CHANGES
from tests.docsep_app.conftest import TEXT, add_link, add_span, span


def stored(person):
    work = person.get(f"/api/work/{person.work}/").json()
    return work["revision"], [item["id"] for item in work["spans"] + work["links"]]


def undone(change):
    return {"item": change["item"], "before": change["after"], "after": None}


def test_an_edit_sent_twice_applies_once_even_after_submitting(cast):
    key = str(uuid4())
    assert cast.ana.edit(add_span("pay"), key=key).json() == {"revision": 1}
    cast.ana.finish(add_span("ship"))
    assert cast.ana.edit(add_span("pay"), key=key).json() == {"revision": 1}
    assert stored(cast.ana) == (2, ["pay", "ship"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({**add_span("ship"), "after": span("ship") | {"fragments": [[30, 99]]}}, "outside the text"),
        ({**add_span("ship"), "after": span("ship") | {"fragments": [[22, 26]]}}, "code points"),
        (add_link("pay", "Before", "nothing"), "'nothing', which is not a span"),
        ({"item": "span", "before": None, "after": {"id": "x"}}, "kind: Field required"),
    ],
)
def test_a_bad_edit_names_its_cause_and_saves_no_part(cast, change, cause):
    reply = cast.ana.edit(add_span("pay"), change)
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert stored(cast.ana) == (0, [])


def test_a_second_tab_cannot_remove_a_span_that_has_gained_a_link(cast):
    cast.ana.edit(add_span("pay"), add_span("ship"))
    cast.ana.edit(add_link("pay", "Before", "ship"))
    assert cast.ana.edit(undone(add_span("ship"))).status_code == 409
    assert stored(cast.ana) == (2, ["pay", "ship", "pay-ship"])


def test_submitted_work_is_locked_until_reopened(cast):
    cast.ana.finish(add_span("pay"))
    assert cast.ana.edit(add_span("ship")).status_code == 423
    cast.ana.delete(f"/api/work/{cast.ana.work}/submission/")
    assert cast.ana.edit(add_span("ship")).status_code == 200


def test_replaying_the_edits_gives_the_stored_state(cast):
    link = add_link("pay", "Before", "ship")
    cast.ana.edit(add_span("pay"), add_span("ship"), add_span("May", "time"), link)
    cast.ana.edit({"item": "span", "before": span("pay"), "after": span("shall pay"), "quote": "shall pay"})
    cast.ana.edit(undone(link), undone(add_span("ship")), add_link("pay", "During", "May"))
    work, state = Work.objects.get(pk=cast.ana.work), Annotations()
    for edit in work.edits.order_by("revision"):
        state = apply_changes(state, CHANGES.validate_python(edit.changes), TEXT)
    assert (work.revision, state) == (3, annotations_of(work))


def test_work_cannot_be_lost_by_unassigning_or_deleting(cast):
    cast.ana.edit(add_span("pay"))
    cast.admin.delete(f"/api/work/{cast.ana.work}/assignment/")
    assert (cast.ana.opened()["status"], stored(cast.ana)) == ("released", (1, ["pay"]))
    assert "would be lost" in cast.admin.delete(f"{cast.at_document}/").json()["detail"]
    assert cast.admin.delete(f"/api/work/{cast.ben.work}/assignment/").status_code == 204


def test_saving_an_edit_takes_a_fixed_number_of_queries(cast, django_assert_num_queries):
    with django_assert_num_queries(12):
        cast.ana.edit(add_span("pay"))
