"""A small cast: `admin`, `judge`, and the annotators `ana` and `ben`, who share one document."""

from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from annotation.documents import Document
from annotation.formats.writing import Format, export
from docsep_app.jobs import heartbeat
from docsep_app.jobs.tasks import perform
from docsep_app.models import Job, Project, Role, User
from docsep_app.queries.tallies import are_in_step
from docsep_app.services import assignments, projects
from docsep_app.services.uploaded_work import import_document
from tests.builders import story

TEXT = "😀 We shall pay, then ship in May."
PASSWORD = "a long enough phrase"


def span(words, kind="event"):
    start = TEXT.index(words)
    return {"id": words.split()[-1], "kind": kind, "type": kind.title(), "fragments": [[start, start + len(words)]]}


def add_span(words, kind="event"):
    return {"item": "span", "before": None, "after": span(words, kind), "quote": words}


def add_link(source, label, target):
    link = {"id": f"{source}-{target}", "label": label, "source": source, "target": target}
    return {"item": "link", "before": None, "after": link}


def run_jobs():
    for job in Job.objects.filter(status="queued").order_by("pk"):
        perform(job.pk, worker="test")


class Person(APIClient):
    def __init__(self, name, **fields):
        super().__init__()
        self.user = User.objects.create_user(name, password=PASSWORD, **fields)
        self.force_login(self.user)
        self.work = None

    def send(self, path, body=None):
        return self.post(path, body, format="json")

    def edit(self, *changes, key=None, work=None):
        return self.send(f"/api/work/{work or self.work}/edits/", {"id": key or str(uuid4()), "changes": changes})

    def change(self, path, body):
        return self.put(path, body, format="json")

    def opened(self):
        return self.get(f"/api/work/{self.work}/").json()

    def draw(self, source, label, target):
        """Links the spans on these words, whatever their ids."""
        work = self.opened()
        ids = {work["text"][slice(*span["fragments"][0])]: span["id"] for span in work["spans"]}
        return self.edit(add_link(ids[source], label, ids[target]))

    def finish(self, *changes):
        assert not changes or self.edit(*changes).status_code == 200
        assert self.send(f"/api/work/{self.work}/submission/").status_code == 204

    def preview(self, project, files, **fields):
        """Uploads, lets the files be read, and returns the import's address."""
        contents = (data if isinstance(data, bytes) else data.encode() for data in files.values())
        form = {"files": [SimpleUploadedFile("upload", data) for data in contents], "paths": list(files), **fields}
        reply = self.post(f"/api/projects/{project.pk}/imports/", form)
        assert reply.status_code == 202, reply.content
        run_jobs()
        return f"/api/imports/{reply.json()['id']}/"

    def confirm(self, address, **choices):
        reply = self.send(address, choices)
        assert (reply.status_code, reply.json()) == (200, {"to_accept": None})
        run_jobs()
        return self.get(address).json()

    def upload(self, project, files, **choices):
        return self.confirm(self.preview(project, files), **choices)

    def export(self, project, to, **choices):
        """What the page would show, and the file if there is one."""
        path = f"/api/projects/{project.pk}/exports/"
        job = self.send(path, {"to": to, **choices}).json()["job"]["id"]
        run_jobs()
        reply = self.get(f"/api/exports/{job}/")
        return self.get(path).json()["results"][0], reply.getvalue() if reply.status_code == 200 else None


def configure(cast, stage=0, **settings):
    before = cast.admin.get(f"{cast.at_project}/").json()["stages"]
    after = [rules | (settings if number == stage else {}) for number, rules in enumerate(before)]
    assert cast.admin.change(f"{cast.at_project}/stages/", {"before": before, "after": after}).status_code == 204


def add_person(cast, name, role=Role.ANNOTATOR):
    person = Person(name)
    projects.add_existing_person(cast.project, name, role)
    return person


def settle(cast, following="ana"):
    """Decides what is open as one person has it, and asks for gold."""
    page = cast.judge.get(f"{cast.at_document}/adjudication/").json()
    choices = {
        item["id"]: next((v["id"] for v in item["versions"] if following in v["annotators"]), "reject")
        for item in page["spans"] + page["links"]
        if item["issue"] and item["id"] not in page["decisions"]
    }
    cast.judge.send(f"{cast.at_document}/decisions/", {"stage": page["stage"], "choices": choices})
    return cast.judge.send(f"{cast.at_document}/gold/", {"stage": page["stage"]}).json()


def hand_out(cast):
    people = [cast.ana.user.pk, cast.ben.user.pk]
    assignments.assign(cast.project, [cast.document.pk], people)
    for person in (cast.ana, cast.ben):
        person.work = cast.document.works.current().get(annotator=person.user).pk


@pytest.fixture(autouse=True)
def no_heartbeat(monkeypatch):
    """Another thread could not see into the test's transaction."""
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 3600)


@pytest.fixture
def cast(db):
    yield make_cast(in_stages=False)
    assert all(map(are_in_step, Project.objects.all()))


@pytest.fixture
def staged(db):
    """The same cast, in a project with three stages."""
    yield make_cast(in_stages=True)
    assert all(map(are_in_step, Project.objects.all()))


def make_cast(in_stages):
    admin, judge, ana, ben = Person("admin", is_staff=True), Person("judge"), Person("ana"), Person("ben")
    project = projects.create_project(admin.user, "Contracts", in_stages=in_stages).project
    for person, role in ((judge, Role.ADJUDICATOR), (ana, Role.ANNOTATOR), (ben, Role.ANNOTATOR)):
        projects.add_existing_person(project, person.user.username, role)
    import_document(project, admin.user, Document("deal", TEXT))
    document = project.documents.get()
    cast = SimpleNamespace(
        admin=admin,
        judge=judge,
        ana=ana,
        ben=ben,
        project=project,
        document=document,
        at_project=f"/api/projects/{project.pk}",
        at_document=f"/api/documents/{document.pk}",
    )
    hand_out(cast)
    return cast


@pytest.fixture
def built(cast):
    """The address of a dataset built from three uploaded stories."""
    cast.admin.upload(cast.project, export([story(number) for number in range(3)], Format.BRAT).files)
    reply = cast.admin.send(f"{cast.at_project}/datasets/", {"max_per_document": 5})
    run_jobs()
    return f"/api/datasets/{reply.json()['id']}"
