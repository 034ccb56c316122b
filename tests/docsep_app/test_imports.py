import pytest

from docsep_app.jobs.heartbeat import Stopped
from docsep_app.models import Document, Job, Upload, User, Work
from docsep_app.services import imports
from tests.builders import CONTRACT
from tests.docsep_app.conftest import TEXT, add_span, configure, run_jobs

BRAT = {
    "new.txt": "We paid and left.",
    "new.ann": "T1\tEvent 3 7\tpaid\nT2\tEvent 12 16\tleft\nR1\tThen Arg1:T1 Arg2:T2",
}


def stages(cast):
    return {
        row["name"]: row["progress"]["status"]
        for row in cast.admin.get(f"{cast.at_project}/documents/").json()["results"]
    }


def test_a_preview_changes_nothing_until_it_is_confirmed(cast):
    address = cast.admin.preview(cast.project, BRAT | {"plain.txt": "Text.", "../../bad.tml": "<TimeML>"})
    upload = cast.admin.get(address).json()
    preview = upload["preview"]
    assert (preview["documents"], preview["spans"], preview["links"], upload["unknown_labels"]) == (
        2,
        2,
        1,
        {"Then": 1},
    )
    assert [(problem["file"], problem["line"]) for problem in preview["problems"]] == [("../../bad.tml", 1)]
    assert stages(cast) == {"deal": "annotating"}

    report = cast.admin.confirm(address, meanings={"Then": "before"})["report"]
    assert (report["added"], report["spans"], report["links"]) == (2, 2, 1)
    assert stages(cast) == {"deal": "annotating", "new": "gold", "plain": "unassigned"}
    graph = cast.admin.get(f"/api/work/{Work.objects.get(annotator=None).pk}/graph/").json()
    assert len(graph["edges"]) == 1
    assert not Upload.objects.get().files.local.exists()


def test_an_upload_with_nothing_readable_fails_with_the_cause(cast):
    address = cast.admin.preview(cast.project, {"bad.jsonl": "{oops"})
    job = cast.admin.get(address).json()["job"]
    assert (job["status"], cast.admin.send(address, {}).status_code) == ("failed", 400)
    assert "bad.jsonl, line 1: Not valid JSON" in job["error"]


def test_a_discarded_upload_leaves_nothing(cast):
    address = cast.admin.preview(cast.project, BRAT)
    assert cast.admin.delete(address).status_code == 204
    assert (Upload.objects.count(), Job.objects.count(), Document.objects.count()) == (0, 0, 1)


def test_uploading_twice_changes_nothing(cast):
    cast.admin.upload(cast.project, BRAT)
    report = cast.admin.upload(cast.project, BRAT)["report"]
    assert (report["added"], report["unchanged"], report["problems"]) == (0, 1, [])


def test_an_upload_never_replaces_text_or_work(cast):
    cast.ana.edit(add_span("pay"))
    for files, cause in (({"deal.txt": "Other."}, "another text"), ({"deal.txt": TEXT}, "different work by ana")):
        (problem,) = cast.admin.upload(cast.project, files, owner=cast.ana.user.pk)["report"]["problems"]
        assert cause in problem["message"]
    assert len(cast.ana.get(f"/api/work/{cast.ana.work}/").json()["spans"]) == 1


def test_a_persons_work_is_aligned_to_the_stored_text(cast):
    files = {"deal.txt": f"  {TEXT}", "deal.ann": "T1\tEvent 13 16\tpay"}
    cast.admin.upload(cast.project, files, owner=cast.ana.user.pk)
    work = cast.ana.get(f"/api/work/{cast.ana.work}/").json()
    assert (work["status"], work["spans"][0]["fragments"]) == ("submitted", [[11, 14]])


def test_a_renamed_file_is_the_same_document_and_confirming_twice_starts_one_job(cast):
    address = cast.admin.preview(cast.project, {"copy of deal.txt": f"{TEXT}\r\n"})
    assert cast.admin.get(f"{address}documents/").json()["fates"] == {"known": 1}
    cast.admin.confirm(address)
    assert cast.admin.confirm(address)["report"]["unchanged"] == 1
    assert (Document.objects.count(), Job.objects.filter(kind="import").count()) == (1, 1)


def test_each_folder_becomes_one_persons_work(cast):
    folders = ("ana", "ben", "judge", "final")
    files = {f"corpus/{folder}/part/{name}": text for folder in folders for name, text in BRAT.items()}
    cast.ben.user.memberships.all().delete()
    address = cast.admin.preview(cast.project, files)
    assert cast.admin.get(address).json()["preview"]["folders"] == dict.fromkeys(sorted(folders), 1)
    stranger = {"owner": "folders", "people": {"ben": cast.ben.user.pk}}
    assert "in this project" in cast.admin.send(address, stranger).json()["detail"]

    people = {"ana": cast.ana.user.pk, "final": "gold", "judge": "text"}
    assert cast.admin.confirm(address, owner="folders", people=people)["report"]["problems"] == []
    works = Document.objects.get(name="new").works
    assert set(works.values_list("annotator__username", flat=True)) == {"ana", "ben-2", None}
    assert not User.objects.get(username="ben-2").has_usable_password()
    (pair,) = cast.admin.get(f"{cast.at_project}/agreement/").json()["report"]["pairs"]
    assert pair["events"]["kappa"] == 1


def test_everyone_begins_from_a_starting_point_and_agreement_says_so(cast):
    cast.admin.upload(cast.project, {"deal.txt": TEXT, "deal.ann": "T1\tEvent 11 14\tpay"}, owner="start")
    configure(cast, annotators=3)
    late = {"documents": [cast.document.pk], "annotators": [cast.judge.user.pk]}
    cast.admin.send(f"{cast.at_project}/assignments/", late)
    cast.judge.work = cast.document.works.get(annotator=cast.judge.user).pk
    for person in (cast.ana, cast.ben, cast.judge):
        work = person.opened()
        assert (work["status"], [span["fragments"] for span in work["spans"]]) == ("new", [[[11, 14]]])
        person.finish()
    assert cast.admin.get(f"{cast.at_project}/agreement/").json()["from_starting_point"] == 1


def test_a_starting_point_is_refused_once_someone_has_begun(cast):
    cast.ana.edit(add_span("ship"))
    report = cast.admin.upload(cast.project, {"deal.txt": TEXT, "deal.ann": "T1\tEvent 11 14\tpay"}, owner="start")
    assert "someone has begun" in report["report"]["problems"][0]["message"]
    assert cast.ben.opened()["spans"] == []


@pytest.mark.parametrize(
    ("choices", "has_own", "has_brought"),
    [({}, 1, 1), ({"types": "replace"}, 0, 1), ({"types": "keep"}, 1, 0), ({"owner": "text"}, 1, 0)],
)
def test_brats_schema_arrives_with_its_files(cast, choices, has_own, has_brought):
    files = {
        "annotation.conf": "[entities]\nAct\n[relations]\nThen\tArg1:Act, Arg2:Act",
        "visual.conf": "[drawing]\nAct\tbgColor:gold",
        "new.txt": BRAT["new.txt"],
        "new.ann": BRAT["new.ann"].replace("Event", "Act"),
    }
    cast.admin.upload(cast.project, files, **choices)
    cast.project.refresh_from_db()
    colours = {known["name"]: known["colour"] for known in cast.project.schema["span_types"]}
    assert ("Event" in colours, colours.get("Act") == "#ffd700") == (has_own, has_brought)


def test_a_span_type_can_be_declared_an_event(cast):
    address = cast.admin.preview(cast.project, BRAT | {"new.ann": BRAT["new.ann"].replace("Event", "Act")})
    assert cast.admin.get(address).json()["unknown_types"] == [{"name": "Act", "kind": "other", "count": 2}]
    cast.admin.confirm(address, kinds={"Act": "event"})
    cast.admin.work = Work.objects.get(annotator=None).pk
    assert {span["kind"] for span in cast.admin.opened()["spans"]} == {"event"}


def test_a_contracts_cut_can_be_corrected_and_a_document_left_out(cast):
    files = {"a.txt": CONTRACT, "b.txt": "Unwanted."}
    address = cast.admin.preview(cast.project, files, contract=True)
    first, second = (f"/api/staged/{row['id']}/" for row in cast.admin.get(f"{address}documents/").json()["results"])
    ((start, end),) = cast.admin.get(first).json()["cut"]["left_out"]
    assert CONTRACT[start:].startswith("1. Definitions")
    assert cast.admin.change(f"{first}cut/", {"left_out": [[0, 10**6]]}).status_code == 400
    cast.admin.change(f"{first}cut/", {"left_out": [[0, end]], "end": CONTRACT.index("3. Term")})
    cast.admin.change(second, {"skipped": True})
    cast.admin.confirm(address)
    assert Document.objects.exclude(name="deal").get().text == "2. Delivery. Seller shall ship the Goods."
    assert cast.admin.change(second, {"skipped": False}).status_code == 400

    again = cast.admin.confirm(cast.admin.preview(cast.project, {"a.txt": CONTRACT}, contract=True))["report"]
    assert (again["added"], again["unchanged"], again["problems"]) == (0, 1, [])


@pytest.mark.parametrize("mishap", [ZeroDivisionError, Stopped])
def test_a_crashed_or_cancelled_import_leaves_whole_documents_and_resumes(cast, monkeypatch, mishap):
    files = {f"{n}.txt": f"We paid and left {n}." for n in range(4)} | {f"{n}.ann": BRAT["new.ann"] for n in range(4)}
    address, store = cast.admin.preview(cast.project, files), imports.import_document

    def fail_after_writing_the_third(project, admin, document, *rest):
        outcome = store(project, admin, document, *rest)
        if document.name == "2":
            raise mishap
        return outcome

    with monkeypatch.context() as patch:
        patch.setattr(imports, "import_document", fail_after_writing_the_third)
        job = cast.admin.confirm(address)["job"]
    assert stages(cast) == {"deal": "annotating", "0": "gold", "1": "gold"}
    cast.admin.send(f"/api/jobs/{job['id']}/retry/")
    run_jobs()
    report = cast.admin.get(address).json()["report"]
    assert (report["added"], report["spans"], report["unchanged"], Document.objects.count()) == (4, 8, 0, 5)
