import pytest

from docsep_app.models import Attempt, Work
from docsep_app.services import projects
from tests.docsep_app.conftest import TEXT, add_person, add_span, configure

GOLD = "T1\tEvent 11 14\tpay\nT2\tEvent 21 25\tship\nT3\tEvent 37 42\taudit\nR1\tBefore Arg1:T1 Arg2:T2"


@pytest.fixture
def school(staged):
    """The first stage has a practice document, and a test of two annotations. Cai is new."""
    texts = {f"{name}.txt": f"{TEXT} We audit." for name in ("practice", "test")}
    staged.admin.upload(staged.project, texts | {"practice.ann": GOLD, "test.ann": GOLD, "free.txt": "Text."})
    for name in ("practice", "test"):
        assert use(staged, name, name).status_code == 204
    configure(staged, qualifying=True, test_size=2, self_service=True)
    staged.cai = add_person(staged, "cai")
    return staged


def use(cast, name, purpose, stage=0):
    body = {"documents": [cast.project.documents.get(name=name).pk], "purpose": purpose, "stage": stage}
    return cast.admin.change(f"{cast.at_project}/qualification/", body)


def begin(cast, stage=0):
    cast.cai.work = cast.cai.send(f"{cast.at_project}/exercise/", {"stage": stage}).json().get("work")
    return cast.cai.work and cast.cai.opened()


def rule(cast, person, outcome):
    cast.admin.send(f"/api/members/{person.user.memberships.get().pk}/qualification/", {"stage": 0, "outcome": outcome})


def tasks(cast):
    return [(task["action"], task["note"]) for task in cast.cai.get(f"{cast.at_project}/tasks/").json()["results"]]


def test_practice_shows_the_difference_from_gold_once_it_is_submitted(school):
    assert begin(school)["title"] == begin(school)["title"] == "practice"
    feedback = f"/api/work/{school.cai.work}/feedback/"
    assert school.cai.get(feedback).status_code == 404
    school.cai.finish(add_span("shall pay"), add_span("ship"), add_span("then"))
    assert [finding["verdict"] for finding in school.cai.get(feedback).json()["findings"]] == [
        "wrong",
        "extra",
        "missed",
    ]
    assert school.cai.delete(f"/api/work/{school.cai.work}/submission/").status_code == 204


def test_the_pass_mark_gates_real_work_and_the_answers_stay_hidden(school):
    cai, take = school.cai, f"{school.at_project}/next/"
    begin(school)
    cai.finish()
    test = begin(school)
    assert (test["purpose"], test["text"], test["spans"]) == ("test", f"{TEXT} ", [])
    assert cai.send(f"/api/work/{cai.work}/skip/", {"text": "Too hard"}).status_code == 400
    cai.finish(add_span("pay"))
    assert tasks(school) == [("none", "You scored 66.7%. The pass mark is 80%. An admin can let you try again.")]
    assert cai.get(f"/api/work/{cai.work}/feedback/").status_code == 404
    assert cai.delete(f"/api/work/{cai.work}/submission/").status_code == 400
    assert school.admin.get(f"/api/work/{cai.work}/feedback/").json()["findings"][0]["gold"] == "Event “ship”"
    assert (begin(school), cai.send(take).status_code) == (None, 400)
    by_hand = {"documents": [school.project.documents.get(name="free").pk], "annotators": [cai.user.pk]}
    assert "not qualified" in school.admin.send(f"{school.at_project}/assignments/", by_hand).json()["detail"]

    rule(school, cai, "retake")
    assert begin(school)["spans"] == []
    cai.finish(add_span("pay"), add_span("ship"))
    assert cai.send(take).status_code == 200
    assert school.judge.get(f"{school.at_project}/agreement/").json()["documents"] == []


def test_work_that_was_already_assigned_waits_for_qualification_too(school):
    assert school.ana.edit(add_span("pay")).status_code == 423
    rule(school, school.ana, "waived")
    assert school.ana.edit(add_span("pay")).status_code == 200
    rule(school, school.ana, "revoked")
    assert school.ana.send(f"/api/work/{school.ana.work}/submission/").status_code == 400


def test_nobody_is_tested_on_less_than_the_stage_asks(school):
    configure(school, test_size=100)
    begin(school)
    school.cai.finish()
    assert (begin(school), tasks(school)) == (None, [("none", "An admin has yet to set it up.")])


def test_a_test_document_gives_its_answers_away_by_no_other_road(school):
    assert "no gold" in use(school, "free", "test").json()["detail"]
    reopening = {"documents": [school.project.documents.get(name="test").pk], "stage": 1}
    assert "used for qualification" in school.admin.send(f"{school.at_project}/reopening/", reopening).json()["detail"]
    use(school, "test", "practice", stage=1)
    assert len(begin(school, stage=1)["spans"]) == 3
    school.cai.finish()
    use(school, "test", "test")
    for page in ("", "feedback/", "history/", "annotations/", "graph/"):
        assert school.cai.get(f"/api/work/{school.cai.work}/{page}").status_code == 404


def test_a_test_in_progress_moves_with_its_project(school):
    school.cai.send(f"{school.at_project}/exercise/", {"stage": 0})
    attempt = Attempt.objects.create(project=school.project, user=school.cai.user, stage=0, outcome="running")
    Work.objects.filter(annotator=school.cai.user).update(attempt=attempt, purpose="test")
    copy = projects.create_project(school.admin.user, "Copy").project
    school.admin.upload(copy, {"a.zip": school.admin.export(school.project, "archive")[1]})
    assert copy.attempts.get(user__username="cai-2").works.get().document.project == copy
