"""Plays the sample campaign through the same services that the pages call."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils.crypto import get_random_string

from annotation.errors import InputError
from annotation.questions.records import Credits
from annotation.questions.settings import BuildSettings
from docsep_app.jobs.tasks import perform
from docsep_app.models import Attempt, Document, Project, Purpose, Role, User
from docsep_app.project_templates import Template
from docsep_app.sample.playing import adjudicate, annotate
from docsep_app.sample.scripts import Script, load_scripts
from docsep_app.services import accounts, assignments, checks, datasets, projects, qualification, runs, stages
from docsep_app.services.uploaded_work import import_document
from modeling.entry import Preset

CAST = {"admin": Role.ADMIN, "judge": Role.ADJUDICATOR} | dict.fromkeys(("ana", "ben", "cai"), Role.ANNOTATOR)
_CREDITS = Credits(sources="Model-written sample texts.", labelled_by="A model. No person labelled any of it.")
_CHECKED_QUESTIONS = 10
_TEST_SIZE = 20
# For the project in stages: how many stages each text has closed, and how far it is at the next.
_IN_STAGES = {
    "supply-agreement": (3, "unassigned"),
    "software-development": (2, "adjudicating"),
    "catering-agreement": (1, "adjudicating"),
    "translation-agreement": (1, "unassigned"),
    "boat-repair": (0, "unassigned"),
}
_EXERCISES = {"equipment-loan": Purpose.PRACTICE, "warehouse-lease": Purpose.TEST}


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
        _build_and_train(*_create_campaigns())
    present = set(User.objects.values_list("username", flat=True))
    logins = [Login(role, username, get_random_string(14)) for username, role in CAST.items() if username in present]
    for login in logins:
        user = User.objects.get(username=login.username)
        user.set_password(login.password)
        user.save(update_fields=["password"])
    return logins


@transaction.atomic
def _create_campaigns() -> tuple[Project, dict[str, User]]:
    people = {
        name: accounts.create_account(name, is_staff=role == Role.ADMIN, is_superuser=role == Role.ADMIN)
        for name, role in CAST.items()
    }
    scripts = {script.name: script for script in load_scripts()}
    about = "Short contracts and encyclopedia-style articles in a single stage, from raw text to a trained model."
    project = projects.create_project(people["admin"], "Sample campaign", about, is_sample=True).project
    for name in ("judge", "ana", "ben"):
        projects.add_existing_person(project, name, CAST[name])
    for number, script in enumerate(scripts.values()):
        document = _add(project, script, people)
        _play(script, document, people, script.stage)
        # Spread out, so that the charts over time have something to show.
        document.works.update(submitted_at=F("submitted_at") - timedelta(days=3 * (len(scripts) - number)))
    _create_campaign_in_stages(scripts, people)
    return project, people


def _create_campaign_in_stages(scripts: dict[str, Script], people: dict[str, User]) -> None:
    admin, about = people["admin"], "The same contracts in three stages. Newcomers practise and take a test first."
    project = projects.create_project(admin, "Contracts in stages", about, Template.CONTRACTS, True, True).project
    for name in ("judge", "ana", "ben", "cai"):
        projects.add_existing_person(project, name, CAST[name])
    for name, (closed, state) in _IN_STAGES.items():
        document = _add(project, scripts[name], people)
        for step in (*["gold"] * closed, state):
            _play(scripts[name], document, people, step)
    for name, purpose in _EXERCISES.items():
        gold = scripts[name].annotations()
        annotated = replace(
            scripts[name].document(), spans=tuple(gold.spans.values()), links=tuple(gold.links.values())
        )
        import_document(project, admin, annotated)
        qualification.set_purpose(project, [project.documents.get(name=name).pk], purpose, stage=0)
    for name in ("ana", "ben"):
        qualification.rule(project.memberships.get(user=people[name]), 0, Attempt.Outcome.WAIVED)
    first, *later = (stage.model_copy(update={"self_service": True}) for stage in project.plan)
    first = first.model_copy(update={"qualifying": True, "test_size": _TEST_SIZE})
    stages.change_stages(project, project.plan, [first, *later])


def _add(project: Project, script: Script, people: dict[str, User]) -> Document:
    import_document(project, people["admin"], script.document())
    return project.documents.get(name=script.name)


def _play(script: Script, document: Document, people: dict[str, User], goal: str) -> None:
    """Takes the document's current stage as far as `goal`."""
    if goal == "unassigned":
        return
    assignments.assign(document.project, [document.pk], [people["ana"].pk, people["ben"].pk])
    if goal == "assigned":
        return
    for name, straying in (("ana", script.ana), ("ben", script.ben)):
        theirs = document.works.current().get(annotator=people[name])
        annotate(theirs, script.annotations(straying), submits=goal != "annotating" or name == "ben")
    if goal == "gold":
        adjudicate(document, people["judge"], script.annotations())


def _build_and_train(project: Project, people: dict[str, User]) -> None:
    dataset = datasets.start_build(project, people["admin"], BuildSettings(), credits=_CREDITS)
    perform(dataset.job_id, worker="demo")
    dataset.refresh_from_db()
    runs.start_run(dataset, people["admin"], "pmi", Preset.CPU, {})
    checks.start_check(dataset, "test", _CHECKED_QUESTIONS, [people["ana"].pk, people["ben"].pk])
