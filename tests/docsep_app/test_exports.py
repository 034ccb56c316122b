import csv
import io
import json
from zipfile import ZipFile

import pytest

from annotation.formats.reading import files_at, read_paths
from docsep_app.models import Document, Project, User
from docsep_app.sample.campaign import prepare_demo
from docsep_app.services import projects
from docsep_app.services.tallies import count_afresh
from tests.builders import everything_in, zipped
from tests.docsep_app.conftest import Person, add_link, add_span, configure, settle


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


def new_project(admin, name="Copy"):
    return projects.create_project(admin.user, name, in_stages=False).project


@pytest.fixture
def finished(cast):
    cast.ana.finish(add_span("pay"), add_span("ship"), add_link("pay", "Before", "ship"))
    cast.ben.finish(add_span("pay"))
    settle(cast)
    return cast


def test_everyones_work_goes_out_as_brat_and_comes_back_by_folder(finished):
    admin = finished.admin
    listing, data = admin.export(finished.project, "brat", of="everyone")
    files = unzipped(data)
    assert listing["report"]["folders"] == {"gold": 1, "ana": 1, "ben": 1}
    assert files["ben/deal.ann"] == "T1\tEvent 11 14\tpay\n"
    assert {"annotation.conf", "visual.conf", "kb_shortcuts.conf"} < files.keys()

    copy = new_project(admin)
    for person in (finished.ana, finished.ben):
        projects.add_existing_person(copy, person.user.username, "annotator")
    people = {"gold": "gold", "ana": finished.ana.user.pk, "ben": finished.ben.user.pk}
    assert admin.upload(copy, {"all.zip": data}, owner="folders", people=people)["report"]["problems"] == []
    assert unzipped(admin.export(copy, "brat", of="everyone")[1]) == files


def test_unfinished_work_is_left_out_unless_asked_for(cast):
    cast.ana.edit(add_span("pay"))
    listing, data = cast.admin.export(cast.project, "jsonl", of=cast.ana.user.pk)
    assert (data, "nothing finished" in listing["job"]["error"]) == (None, True)
    files = unzipped(cast.admin.export(cast.project, "jsonl", of=cast.ana.user.pk, unfinished=True)[1])
    assert [span["quote"] for span in json.loads(files["ana/deal.jsonl"])["spans"]] == ["pay"]


def test_an_admin_who_is_annotating_exports_nobody_elses_work_on_that_document(cast):
    cast.ana.finish(add_span("pay"))
    configure(cast, annotators=3)
    body = {"documents": [cast.document.pk], "annotators": [cast.admin.user.pk]}
    cast.admin.send(f"{cast.at_project}/assignments/", body)
    assert cast.admin.export(cast.project, "archive")[1] is None
    listing, data = cast.admin.export(cast.project, "jsonl", of="everyone", unfinished=True)
    assert [name for name in unzipped(data) if name.endswith(".jsonl")] == ["admin/deal.jsonl"]
    assert "You are annotating it." in {omission["reason"] for omission in listing["report"]["omissions"]}


def test_names_neither_run_as_formulas_nor_lead_out_of_the_folder(finished):
    Document.objects.update(name="=1+1/../../up")
    count_afresh(finished.project.pk)
    files = unzipped(finished.admin.export(finished.project, "timeml")[1])
    assert "gold/=1+1_.._.._up.tml" in files
    assert list(csv.reader(io.StringIO(files["docsep-contents.csv"])))[1] == ["gold", "'=1+1/../../up", "yes", ""]


def test_a_whole_campaign_moves_to_another_server_unchanged(db):
    prepare_demo()
    originals = {}
    for project in Project.objects.all():
        admin = Person(f"exporter-{project.pk}")
        project.memberships.create(user=admin.user, role="admin")
        originals[project.name] = admin.export(project, "archive")[1], views(admin, project)

    for name, (data, seen) in originals.items():
        for user in User.objects.all():
            User.objects.filter(pk=user.pk).update(username=f"old-{user.pk}")
        mover = Person("mover", is_staff=True)
        copy = new_project(mover, name)
        (exporter,) = (n for n in json.loads(unzipped(data)["docsep-project.json"])["people"] if "exporter" in n)
        User.objects.filter(pk=mover.user.pk).update(username=exporter)
        report = mover.upload(copy, {"moved.zip": data}, people={exporter: mover.user.pk})["report"]
        assert report["problems"] == []
        copy.refresh_from_db()
        assert comparable(mover.export(copy, "archive")[1]) == comparable(data)
        assert views(mover, copy) == seen


def comparable(archive):
    files = {name: json.loads(content) for name, content in unzipped(archive).items()}
    assert len(files) > 2
    for attempt in files["docsep-project.json"]["attempts"]:
        del attempt["id"]
    return files


def views(admin, project):
    at = f"/api/projects/{project.pk}"
    return admin.get(f"{at}/agreement/").json()["report"], admin.get(f"{at}/").json()["statuses"]


def test_an_archive_needs_an_empty_project(finished):
    address = finished.admin.preview(finished.project, {"a.zip": finished.admin.export(finished.project, "archive")[1]})
    people = User.objects.count()
    assert "needs an empty project" in finished.admin.send(address, {}).json()["detail"]
    assert User.objects.count() == people


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("docsep-project.json", '"format_version": 1', '"format_version": 2', "Upgrade DocSEP"),
        ("docsep-project.json", '"guidelines"', '"other"', "damaged"),
        ("documents/1.json", "We shall pay", "We shall say", "pay"),
        ("documents/1.json", '"person":"ben"', '"person":"eve"', "do not fit"),
    ],
)
def test_a_damaged_archive_says_so(finished, file, old, new, cause):
    files = unzipped(finished.admin.export(finished.project, "archive")[1])
    assert old in files[file]
    files[file] = files[file].replace(old, new)
    upload = finished.admin.get(finished.admin.preview(new_project(finished.admin), {"a.zip": zipped(files)})).json()
    assert cause in (upload["job"]["error"] or upload["preview"]["problems"][0]["message"])


@pytest.mark.parametrize(
    ("corpus", "target"),
    [("maven-ere", "maven-ere"), ("tempeval3", "timeml"), ("because", "brat"), ("brat-examples", "brat")],
)
def test_public_corpora_leave_the_server_as_they_came(corpora, cast, tmp_path, corpus, target):
    def by_text(path):
        return sorted(everything_in(document) for document in read_paths([path]).documents if document.spans)

    project = new_project(cast.admin)
    files = {str(file.name.relative_to(corpora)): file.read_bytes() for file in files_at([corpora / corpus])}
    assert cast.admin.upload(project, {"in.zip": zipped(files)})["report"]["problems"] == []
    for written in {target, "jsonl"}:
        listing, data = cast.admin.export(project, written)
        (tmp_path / "out.zip").write_bytes(data)
        assert listing["report"]["left_out"] == {}
        assert by_text(tmp_path / "out.zip") == by_text(corpora / corpus), written
