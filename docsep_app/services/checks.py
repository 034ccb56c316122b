from collections.abc import Sequence
from random import Random

from django.db import transaction

from annotation.edits import EditConflict
from annotation.errors import InputError
from annotation.questions.folder import read_documents, read_records
from annotation.questions.records import Question
from annotation.questions.settings import BuildSettings, Split
from docsep_app.models import CheckedQuestion, Checking, Dataset, GivenAnswer, Project, Purpose, Role, User
from docsep_app.queries import checks
from docsep_app.queries.datasets import finished_manifest
from docsep_app.services.datasets import add_dataset
from docsep_app.services.stages import lock_project


@transaction.atomic
def start_check(dataset: Dataset, split: Split, size: int | None, user_ids: Sequence[int]) -> Checking:
    """Draws the sample at random, and asks it document by document so that each is read once."""
    project, manifest = lock_project(dataset.project_id), finished_manifest(dataset)
    _require_checkers(project, user_ids)
    records = {record.id: record for record in read_documents(dataset.folder) if record.split == split}
    stored = {
        document.name: document
        for document in project.documents.filter(purpose=Purpose.REAL).iterator()
        if document.name in records and document.text == records[document.name].text
    }
    questions = [q for _, q in read_records(dataset.folder / f"{split}.jsonl", Question) if q.document in stored]
    if not questions:
        raise InputError(
            f"{dataset} has no {split} questions to check. Those on documents that were deleted, or that are used "
            "for qualification, cannot be asked."
        )
    sample = Random(manifest.digest).sample(questions, min(size or len(questions), len(questions)))
    checking = Checking.objects.create(dataset=dataset, split=split)
    checking.checkers.set(user_ids)
    places = {name: {event.id: (event.start, event.end) for event in records[name].events} for name in stored}
    CheckedQuestion.objects.bulk_create(
        CheckedQuestion(
            checking=checking,
            document=stored[question.document],
            name=question.id,
            context=[places[question.document][event] for event in question.context],
            options=[places[question.document][event] for event in question.options],
            key=question.answer,
        )
        for question in sorted(sample, key=lambda question: question.document)
    )
    return checking


def _require_checkers(project: Project, user_ids: Sequence[int]) -> None:
    if project.memberships.filter(user_id__in=user_ids).exclude(role=Role.ADMIN).count() != 2:
        raise InputError(
            "Choose two different people of this project. Admins cannot check, since they can read the key."
        )


def _lock_open(checking: Checking) -> Checking:
    lock_project(checking.dataset.project_id)
    checking.refresh_from_db()
    if checking.outcome_id:
        raise InputError(f"This check is closed: it gave {checking.outcome}.")
    return checking


@transaction.atomic
def change_checkers(checking: Checking, user_ids: Sequence[int]) -> None:
    """The answers of someone who is replaced are kept, but not used."""
    checking = _lock_open(checking)
    _require_checkers(checking.dataset.project, user_ids)
    checking.checkers.set(user_ids)


@transaction.atomic
def delete_check(checking: Checking) -> None:
    if GivenAnswer.objects.filter(question__checking=_lock_open(checking)).exists():
        raise InputError("People have answered some of these questions, and that work would be lost.")
    checking.delete()


@transaction.atomic
def answer(checking: Checking, checker: User, question_id: int, choice: int, several: bool) -> None:
    checking = _lock_open(checking)
    last = checks.last_answer(checking, checker)
    allowed = filter(None, (checks.next_question(checking, checker), last.question if last else None))
    question = next((question for question in allowed if question.pk == question_id), None)
    if question is None:
        raise EditConflict("Only the current question, or the one just before it, can be answered. Reload the page.")
    _require_option(question, choice)
    GivenAnswer.objects.update_or_create(
        question=question, checker=checker, defaults={"choice": choice, "several": several}
    )


def _require_option(question: CheckedQuestion, choice: int) -> None:
    if choice >= len(question.options):
        raise InputError(f"There is no option {choice}: they are numbered from 0 to {len(question.options) - 1}.")


@transaction.atomic
def settle(question: CheckedQuestion, adjudicator: User, verdict: int) -> None:
    found = checks.checked(_lock_open(question.checking)).get(question.pk)
    if found is None or not found.in_conflict:
        raise InputError("Only a question on which the two answers conflict can be settled.")
    _require_option(question, verdict)
    question.verdict, question.decided_by = verdict, adjudicator
    question.save(update_fields=["verdict", "decided_by"])


@transaction.atomic
def publish(checking: Checking, admin: User) -> Dataset:
    checking = _lock_open(checking)
    if not checks.check_report(checking, admin).is_finished:
        raise InputError("Both people must answer every question, and every conflict must be settled.")
    parent = checking.dataset
    settings = BuildSettings.model_validate(parent.job.request)
    checking.outcome = add_dataset(parent.project, admin, settings, credits=parent.credits, gold_read=parent.gold_read)
    checking.save(update_fields=["outcome"])
    return checking.outcome
