import pytest

from tests.docsep_app.conftest import TEXT, add_span, hand_out, settle, span


def standpoint(cast):
    progress = cast.admin.get(f"{cast.at_project}/documents/?search=deal").json()["results"][0]["progress"]
    return progress["settled"], progress["status"]


def links_of(work):
    words = {found["id"]: work["text"][slice(*found["fragments"][0])] for found in work["spans"]}
    return {f"{words[link['source']]} {link['label']} {words[link['target']]}" for link in work["links"]}


def reopen(cast, stage):
    body, path = {"documents": [cast.document.pk], "stage": stage}, f"{cast.at_project}/reopening/"
    before = standpoint(cast)
    dependents = cast.judge.send(path, body).json()["to_accept"]
    assert standpoint(cast) == before
    assert cast.judge.send(path, body | {"accepted": dependents}).json() == {"to_accept": None}
    return "\n".join(dependents)


@pytest.fixture
def linking(staged):
    """Events and times are settled, and Ana and Ben have the temporal links to do."""
    staged.first_works = staged.ana.work, staged.ben.work
    staged.ana.finish(add_span("pay"), add_span("ship"), add_span("May", "time"))
    staged.ben.finish(add_span("shall pay"), add_span("ship"))
    staged.judge.work = settle(staged)["work"]
    hand_out(staged)
    return staged


def test_each_stage_starts_from_gold_and_changes_only_its_own_layer(linking):
    ana, ben = linking.ana, linking.ben
    assert ana.opened()["spans"] == ben.opened()["spans"] == linking.judge.opened()["spans"]
    assert (ben.opened()["status"], standpoint(linking)) == ("new", (1, "annotating"))
    assert [step["author"] for step in ben.get(f"/api/work/{ben.work}/history/").json()["results"]] == [None]
    for refused in (ana.edit(add_span("We")), ana.draw("pay", "Cause", "ship")):
        assert "Only temporal links" in refused.json()["detail"]
    assert "Reopen an earlier stage" in linking.judge.edit(add_span("We")).json()["detail"]
    ana.draw("pay", "Before", "ship")
    ana.finish()
    ben.finish()
    assert "every stage" in linking.admin.send(f"{linking.at_project}/datasets/", {}).json()["detail"]
    settle(linking)
    assert linking.judge.send(f"{linking.at_document}/gold/", {"stage": 1}).status_code == 409

    hand_out(linking)
    assert links_of(ben.opened()) == {"pay Before ship"}
    for person in (ana, ben):
        person.draw("pay", "Condition", "ship")
        person.finish()
    settle(linking)
    assert (links_of(linking.judge.opened()), standpoint(linking)) == (
        {"pay Before ship", "pay Condition ship"},
        (3, "gold"),
    )
    overall = linking.judge.get(f"{linking.at_project}/agreement/").json()["report"]["overall"]
    # What was copied from gold would make each of the first three higher.
    assert [overall[row]["f1"] for row in ("events", "times", "temporal", "causal")] == [0.5, 0, 0, 1]


def test_reopening_shows_what_depends_on_a_stage_and_links_follow_their_spans(linking):
    ana, ben, judge = linking.ana, linking.ben, linking.judge
    ana.draw("pay", "Before", "ship")
    ana.draw("ship", "During", "May")
    ana.finish()
    dependents = reopen(linking, 0)
    assert "the work of ben is paused" in dependents
    assert "the work of ana is kept" in dependents
    # Their later work holds the gold of the stage that is open again.
    assert [person.get(f"/api/work/{person.work}/").status_code for person in (ana, ben)] == [404, 404]

    page = judge.get(f"{linking.at_document}/adjudication/").json()
    boundary, missing = (item for item in page["spans"] if item["issue"])
    choices = {boundary["id"]: boundary["versions"][1]["id"], missing["id"]: "reject"}
    judge.send(f"{linking.at_document}/decisions/", {"stage": 0, "choices": choices})
    (loss,) = settle(linking)["to_accept"]
    assert "Temporal links in annotators' work lose a span" in loss
    judge.send(f"{linking.at_document}/gold/", {"stage": 0, "accepted": [loss]})
    assert (links_of(ana.opened()), standpoint(linking)) == ({"shall pay Before ship"}, (1, "annotating"))
    assert ben.draw("shall pay", "Before", "ship").status_code == 200


def test_later_decisions_survive_an_earlier_stage_being_corrected(linking):
    linking.ana.draw("pay", "Before", "ship")
    linking.ana.finish()
    linking.ben.finish()
    settle(linking)
    assert "links in gold (1) follow their spans" in reopen(linking, 0)
    pay = linking.judge.opened()["spans"][0]
    wider = pay | {"fragments": span("shall pay")["fragments"]}
    linking.judge.edit({"item": "span", "before": pay, "after": wider, "quote": "shall pay"})
    settle(linking)
    assert linking.judge.send(f"{linking.at_document}/gold/", {"stage": 1}).json()["work"]
    assert links_of(linking.judge.opened()) == {"shall pay Before ship"}


def test_a_stage_reopened_by_mistake_closes_with_its_gold(linking):
    reopen(linking, 0)
    linking.judge.send(f"/api/work/{linking.first_works[0]}/return/", {"text": "Again"})
    assert "still annotating" in linking.judge.send(f"{linking.at_document}/closing/").json()["detail"]
    linking.ana.send(f"/api/work/{linking.first_works[0]}/submission/")
    linking.judge.send(f"{linking.at_document}/closing/")
    assert standpoint(linking) == (1, "annotating")


def test_reopening_names_the_datasets_that_hold_the_document(cast, built):
    body = {"documents": [cast.project.documents.get(name="story-0").pk], "stage": 0}
    assert "Dataset 1 holds this gold" in cast.admin.send(f"{cast.at_project}/reopening/", body).json()["to_accept"][0]


def test_uploads_fit_the_current_stage_or_say_why_not(staged):
    spans = "T1\tEvent 11 14\tpay\nT2\tEvent 21 25\tship"
    files = {"new.txt": f"{TEXT} Again.", "new.ann": f"{spans}\nR1\tBefore Arg1:T1 Arg2:T2"}
    (problem,) = staged.admin.upload(staged.project, files, owner=staged.ana.user.pk)["report"]["problems"]
    assert "links of a later one" in problem["message"]
    staged.admin.upload(staged.project, files | {"new.ann": spans}, stages=1)
    for stored in (1, 0):
        report = staged.admin.upload(staged.project, files, owner=staged.ana.user.pk)["report"]
        assert (report["annotated"], report["problems"]) == (stored, [])
    staged.ana.work = staged.ana.user.works.get(document__name="new").pk
    assert (staged.ana.opened()["stage"], links_of(staged.ana.opened())) == ("temporal", {"pay Before ship"})


def test_the_number_of_stages_changes_only_before_work_starts(cast, built):
    before = cast.admin.get(f"{cast.at_project}/").json()["stages"]
    body = {"before": before, "after": [{"kind": kind} for kind in ("spans", "temporal", "causal")]}
    assert "cannot change" in cast.admin.change(f"{cast.at_project}/stages/", body).json()["detail"]
    cast.admin.delete(f"{cast.at_document}/")
    assert cast.admin.change(f"{cast.at_project}/stages/", body).status_code == 204
    assert cast.admin.get(f"{cast.at_project}/").json()["statuses"]["gold"] == 3
