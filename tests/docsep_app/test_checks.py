import json

import pytest
from sklearn.metrics import cohen_kappa_score

from annotation.questions.pruning import write_without
from annotation.questions.records import CheckSummary, Manifest
from docsep_app.models import CheckedQuestion, Dataset
from tests.docsep_app.conftest import add_person, run_jobs


def start(cast, built, *checkers, **fields):
    reply = cast.admin.send(f"{built}/checks/", {"checkers": [person.user.pk for person in checkers], **fields}).json()
    return reply.get("detail") or f"/api/checks/{reply['id']}"


def answer(person, at, *slips):
    """For each question in turn: how far from the key to answer, and whether to flag it."""
    choices = []
    for distance, several in slips:
        asked = person.get(f"{at}/answers/").json()["question"]
        assert asked.keys() == {"id", "title", "provenance", "text", "sentences", "context", "options"}
        choices.append((CheckedQuestion.objects.get(pk=asked["id"]).key + distance) % 5)
        body = {"question": asked["id"], "choice": choices[-1], "several": several}
        assert person.send(f"{at}/answers/", body).status_code == 200
    return choices


def test_from_answers_to_a_version_without_the_ambiguous_questions(cast, built):
    at = start(cast, built, cast.ana, cast.ben, size=4)
    first = answer(cast.ana, at, (0, False), (0, True), (0, False), (0, True))
    second = answer(cast.ben, at, (0, False), (1, True), (1, False), (0, False))
    report = cast.judge.get(f"{at}/").json()
    assert ([dispute["state"] for dispute in report["disputes"]], report["accuracy"]) == (
        ["ambiguous", "open", "open"],
        None,
    )
    assert "must be settled" in cast.admin.send(f"{at}/dataset/").json()["detail"]
    assert "would be lost" in cast.admin.delete(f"{at}/").json()["detail"]
    for dispute, verdict in zip(report["disputes"][1:], (second[2], -1), strict=True):
        cast.judge.change(f"/api/questions/{dispute['id']}/", {"verdict": verdict})

    report = cast.judge.get(f"{at}/").json()
    assert report["agreement"]["kappa"] == pytest.approx(cohen_kappa_score(first, second))
    assert (report["ambiguous"], report["accuracy_by_checker"]) == (2, {"ana": 1, "ben": 0.5})
    assert [report[name]["share"] for name in ("accuracy", "accuracy_on_kept", "settled_accuracy")] == [0.75, 0.75, 0.5]
    assert b"Script Event Prediction" in cast.admin.get(f"{cast.at_project}/agreement/table/").content

    cast.admin.send(f"{at}/dataset/")
    run_jobs()
    old, new = (
        {path.name: path.read_text() for path in dataset.folder.glob("[!.]*")}
        for dataset in Dataset.objects.order_by("pk")
    )
    gone = set(old["test.jsonl"].splitlines()) - set(new["test.jsonl"].splitlines())
    assert {json.loads(line)["id"] for line in gone} == {q.name for q in CheckedQuestion.objects.order_by("pk")[1::2]}
    assert {name for name in old if old[name] != new[name]} == {"test.jsonl", "manifest.json", "README.md"}
    assert "accuracy 75.0%" in new["README.md"]
    assert "is closed" in cast.admin.send(f"{at}/dataset/").json()["detail"]


def test_removing_nothing_gives_the_same_digest_and_audit(built, tmp_path):
    dataset = Dataset.objects.get()
    old = Manifest.model_validate(dataset.job.result)
    summary = CheckSummary(split="test", checked=1, ambiguous=0, kappa=None, accuracy=1, parent_digest="")
    new = write_without(dataset.folder, set(), summary, tmp_path)
    assert (new.digest, new.audit) == (old.digest, old.audit)


def test_only_the_last_answer_can_be_corrected_and_checkers_see_no_one_elses(cast, built):
    assert "Admins cannot check" in start(cast, built, cast.ana, cast.admin)
    assert "two different" in start(cast, built, cast.ana, cast.ana)
    at = start(cast, built, cast.ana, cast.judge, size=4)
    answer(cast.judge, at, (0, False), (0, False))
    assert cast.judge.get(f"{at}/").status_code == 404
    first, second, _, fourth = CheckedQuestion.objects.order_by("pk")
    assert cast.judge.get(f"{at}/answers/?back=1").json()["answer"] == {"choice": second.key, "several": False}
    replies = (cast.judge.send(f"{at}/answers/", {"question": q.pk, "choice": 0}) for q in (first, second, fourth))
    assert [reply.status_code for reply in replies] == [409, 200, 409]


def test_a_checker_can_be_replaced(cast, built):
    at, cai = start(cast, built, cast.ana, cast.ben, size=1), add_person(cast, "cai")
    for person in (cast.ana, cast.ben):
        answer(person, at, (0, False))
    cast.admin.change(f"{at}/", {"checkers": [cast.ana.user.pk, cai.user.pk]})
    assert (cast.judge.get(f"{at}/").json()["both_answered"], cast.ben.get(f"{at}/answers/").status_code) == (0, 404)


def test_no_question_is_asked_on_a_document_that_the_checker_is_annotating(cast, built):
    at = start(cast, built, cast.ana, cast.ben, size=2)
    documents = {"documents": [CheckedQuestion.objects.first().document_id]}
    reopening = documents | {"stage": 0}
    reopening["accepted"] = cast.admin.send(f"{cast.at_project}/reopening/", reopening).json()["to_accept"]
    cast.admin.send(f"{cast.at_project}/reopening/", reopening)
    cast.admin.send(f"{cast.at_project}/assignments/", documents | {"annotators": [cast.ana.user.pk]})
    turn = cast.ana.get(f"{at}/answers/").json()
    assert (turn["question"], turn["waiting"]) == (None, 2)
