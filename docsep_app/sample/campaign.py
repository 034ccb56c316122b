"""Plays the sample campaign through the same services that the pages call."""

from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.utils.crypto import get_random_string

from annotation.adjudication.differences import Version
from annotation.adjudication.merging import REJECT
from annotation.edits import Annotations
from annotation.errors import InputError
from annotation.questions.settings import BuildSettings
from docsep_app.jobs.tasks import perform
from docsep_app.models import Document, Edit, Project, Role, User
from docsep_app.queries.adjudication import comparison
from docsep_app.sample.scripts import Script, load_scripts
from docsep_app.services import accounts, adjudication, datasets, documents, imports, projects, runs, work
from modeling.catalog import Preset

CAST = {"admin": Role.ADMIN, "judge": Role.ADJUDICATOR, "ana": Role.ANNOTATOR, "ben": Role.ANNOTATOR}
_DESCRIPTION = "Short contracts and encyclopedia-style articles, with work at every stage."


@dataclass(frozen=True)
class Login:
    role: Role
    username: str
    password: str


def prepare_demo() -> list[Login]:
    """Creates the campaign once. Work is kept between starts; the passwords are new each time."""
    if not Project.objects.filter(is_sample=True).exists():
        if User.objects.exists():
            raise InputError(
                f"{settings.DOCSEP_HOME} belongs to a real server, and the demo would add accounts to it. "
                "Set DOCSEP_HOME to another folder."
            )
        project = _create_campaign()
        _build_and_train(project, User.objects.get(username="admin"))
    logins = [Login(role, username, get_random_string(14)) for username, role in CAST.items()]
    for login in logins:
        user = User.objects.get(username=login.username)
        user.set_password(login.password)
        user.save(update_fields=["password"])
    return logins


@transaction.atomic
def _create_campaign() -> Project:
    people = {name: accounts.create_account(name, is_staff=role == Role.ADMIN) for name, role in CAST.items()}
    project = projects.create_project(people["admin"], "Sample campaign", _DESCRIPTION, is_sample=True).project
    for name, role in CAST.items():
        if role != Role.ADMIN:
            projects.add_existing_person(project, name, role)
    for script in load_scripts():
        imports.import_document(project, people["admin"], script.document(), annotator=None)
        _play(script, project.documents.get(name=script.name), people)
    return project


def _play(script: Script, document: Document, people: dict[str, User]) -> None:
    if script.stage == "unassigned":
        return
    documents.assign(document.project, [document.pk], [people["ana"].pk, people["ben"].pk], per_document=2)
    if script.stage == "assigned":
        return
    for name, straying in (("ana", script.ana), ("ben", script.ben)):
        theirs = document.works.get(annotator=people[name])
        work.replace_annotations(theirs, people[name], script.annotations(straying), Edit.Origin.IMPORT)
        if script.stage != "annotating" or name == "ben":
            work.submit(theirs)
    if script.stage == "gold":
        adjudication.decide(document, people["judge"], _intended_choices(document, script.annotations()))
        adjudication.make_gold(document, people["judge"])


def _intended_choices(document: Document, intended: Annotations) -> dict[str, str]:
    _, compared = comparison(document)
    at_place = {span.fragments: span.id for span in intended.spans.values()}
    intended_id = {
        item.id: at_place[version.span.fragments]
        for item in compared.spans
        for version in item.versions
        if version.span and version.span.fragments in at_place
    }
    links = {(link.source, link.label, link.target) for link in intended.links.values()}

    def is_intended(version: Version) -> bool:
        if version.span:
            return version.span.fragments in at_place
        drawn = ((intended_id.get(link.source), link.label, intended_id.get(link.target)) for link in version.links)
        return links.issuperset(drawn)

    return {
        item.id: next((version.id for version in item.versions if is_intended(version)), REJECT)
        for item in compared.differences
    }


def _build_and_train(project: Project, admin: User) -> None:
    dataset = datasets.start_build(project, admin, BuildSettings())
    perform(dataset.job_id, worker="demo")
    dataset.refresh_from_db()
    runs.start_run(dataset, admin, "pmi", Preset.CPU, {})
