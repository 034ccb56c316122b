from collections import defaultdict
from datetime import datetime
from statistics import fmean
from typing import Literal

from django.db.models import QuerySet

from annotation.agreement.measures import Measure
from annotation.documents import Fragments
from annotation.errors import InputError
from annotation.questions.checking import SEVERAL, Answer, Checked, question_agreement
from annotation.questions.records import CheckSummary
from docsep_app import access
from docsep_app.models import CheckedQuestion, Checking, Dataset, GivenAnswer, Project, Purpose, Role, User
from docsep_app.queries.records import Record
from docsep_app.queries.work import sentences_of
from modeling.evaluation.accuracy import interval


class Checker(Record):
    user: int
    username: str
    answered: int


class CheckListing(Record):
    id: int
    project: int
    dataset: int
    dataset_number: int
    split: str
    questions: int
    checkers: list[Checker]
    outcome: int | None
    outcome_number: int | None
    created_at: datetime
    is_hidden: bool  # from a viewer who is still answering


class Accuracy(Record):
    share: float
    interval: tuple[float, float]
    questions: int


class Dispute(Record):
    id: int
    title: str
    state: Literal["open", "settled", "ambiguous"]


class CheckReport(CheckListing):
    both_answered: int
    agreement: Measure
    ambiguous: int
    disputes: list[Dispute]
    is_finished: bool
    # These go by the key, so they wait until everything is settled.
    accuracy: Accuracy | None
    accuracy_on_kept: Accuracy | None
    settled_accuracy: Accuracy | None
    accuracy_by_checker: dict[str, float]


class Asked(Record):
    """Never holds the key."""

    id: int
    title: str
    provenance: str
    text: str
    sentences: list[int]
    context: Fragments
    options: Fragments


class Turn(Record):
    project: int
    answered: int
    total: int
    question: Asked | None
    answer: Answer | None
    waiting: int  # on documents whose gold the checker must not see yet


class Conflict(Record):
    project: int
    question: Asked
    answers: list[Answer]
    verdict: int | None
    may_decide: bool


def checked(checking: Checking) -> dict[int, Checked]:
    """By question id: those that both of the present checkers have answered."""
    answers = defaultdict(list)
    given = GivenAnswer.objects.filter(question__checking=checking, checker__in=checking.checkers.all())
    for question, choice, several in given.order_by("checker__username").values_list("question", "choice", "several"):
        answers[question].append(Answer(choice, several))
    rows = checking.questions.order_by("pk").values_list("pk", "document__name", "key", "verdict")
    return {
        pk: Checked(document, key, (answers[pk][0], answers[pk][1]), verdict)
        for pk, document, key, verdict in rows
        if len(answers[pk]) == 2
    }


def listing(checking: Checking, viewer: User) -> CheckListing:
    return CheckListing(
        id=checking.pk,
        project=checking.dataset.project_id,
        dataset=checking.dataset_id,
        dataset_number=checking.dataset.number,
        split=checking.split,
        questions=checking.questions.count(),
        checkers=[
            Checker(
                user=user.pk, username=user.username, answered=checking.questions.filter(answers__checker=user).count()
            )
            for user in checking.checkers.order_by("username")
        ],
        outcome=checking.outcome_id,
        outcome_number=checking.outcome.number if checking.outcome else None,
        created_at=checking.created_at,
        is_hidden=access.is_still_checking(viewer, checking),
    )


def of_project(project: Project, viewer: User) -> list[CheckListing]:
    return [listing(found, viewer) for found in Checking.objects.filter(dataset__project=project).order_by("-pk")]


def _accuracy(marks: list[tuple[str, list[bool]]]) -> Accuracy | None:
    """The interval resamples documents, and takes the wider of the two people's, since they share the questions."""
    if not marks:
        return None
    documents = [document for document, _ in marks]
    people = list(zip(*(hits for _, hits in marks), strict=True))
    lows, highs = zip(*(interval(documents, hits) for hits in people), strict=True)
    return Accuracy(share=fmean(map(fmean, people)), interval=(min(lows), max(highs)), questions=len(marks))


def human_accuracy(questions: list[Checked]) -> Accuracy | None:
    return _accuracy([(q.document, [answer.choice == q.key for answer in q.answers]) for q in questions])


def summary_of(checking: Checking, questions: list[Checked], digest: str) -> CheckSummary:
    accuracy = human_accuracy(questions)
    assert accuracy
    return CheckSummary(
        split=checking.split,
        checked=len(questions),
        ambiguous=sum(question.outcome == SEVERAL for question in questions),
        kappa=question_agreement(questions).kappa,
        accuracy=accuracy.share,
        parent_digest=digest,
    )


def _is_finished(checking: Checking, questions: list[Checked]) -> bool:
    return len(questions) == checking.questions.count() and all(q.outcome is not None for q in questions)


def finished_summaries(dataset: Dataset) -> list[CheckSummary]:
    answered = ((checking, list(checked(checking).values())) for checking in dataset.checkings.order_by("pk"))
    return [summary_of(checking, own, "") for checking, own in answered if _is_finished(checking, own)]


def check_report(checking: Checking, viewer: User) -> CheckReport:
    summary, by_id = listing(checking, viewer), checked(checking)
    questions = list(by_id.values())
    is_finished = _is_finished(checking, questions)
    scored = questions if is_finished else []
    kept = [question for question in scored if question.outcome != SEVERAL]
    visible = checking.questions.exclude(document__in=access.blind_documents(viewer.pk))
    titles = {row.pk: row.document.title for row in visible.select_related("document").defer("document__text")}
    return CheckReport(
        **dict(summary),
        both_answered=len(questions),
        agreement=question_agreement(questions),
        ambiguous=sum(question.outcome == SEVERAL for question in questions),
        disputes=[
            Dispute(
                id=pk,
                title=titles[pk],
                state="open" if q.outcome is None else "ambiguous" if q.outcome == SEVERAL else "settled",
            )
            for pk, q in by_id.items()
            if pk in titles and (q.in_conflict or q.outcome == SEVERAL)
        ],
        is_finished=is_finished,
        accuracy=human_accuracy(scored),
        accuracy_on_kept=human_accuracy(kept),
        settled_accuracy=_accuracy([(q.document, [q.outcome == q.key]) for q in kept]),
        accuracy_by_checker={
            checker.username: fmean(q.answers[at].choice == q.key for q in scored)
            for at, checker in enumerate(summary.checkers)
            if scored
        },
    )


def latest_agreement(project: Project) -> Measure | None:
    """For the agreement table: of the latest check that both people have answered in full."""
    for checking in Checking.objects.filter(dataset__project=project).order_by("-pk"):
        if len(questions := checked(checking)) == checking.questions.count():
            return question_agreement(list(questions.values()))
    return None


def _asked(question: CheckedQuestion) -> Asked:
    stored = question.document
    return Asked(
        id=question.pk,
        title=stored.title,
        provenance=stored.provenance,
        text=stored.text,
        sentences=sentences_of(stored),
        context=question.context,
        options=question.options,
    )


def _askable(checking: Checking, checker: User) -> QuerySet[CheckedQuestion]:
    """A question shows gold, so none is asked on a document that the checker is annotating or may be tested on."""
    real = checking.questions.filter(document__purpose=Purpose.REAL)
    return real.exclude(document__in=access.blind_documents(checker.pk))


def next_question(checking: Checking, checker: User) -> CheckedQuestion | None:
    return _askable(checking, checker).exclude(answers__checker=checker).order_by("pk").first()


def last_answer(checking: Checking, checker: User) -> GivenAnswer | None:
    """The only one that can be corrected: later questions give away the answers to earlier ones."""
    last = GivenAnswer.objects.filter(question__checking=checking, checker=checker).order_by("pk").last()
    is_open = (
        last
        and not checking.outcome_id
        and _askable(checking, checker).filter(pk=last.question_id, verdict=None).exists()
    )
    has_seen_others = not access.is_still_checking(checker, checking) and _reviews(checking, checker)
    return last if is_open and not has_seen_others else None


def _reviews(checking: Checking, user: User) -> bool:
    return checking.dataset.project.memberships.filter(user=user).exclude(role=Role.ANNOTATOR).exists()


def turn(checking: Checking, checker: User, back: bool) -> Turn:
    last = last_answer(checking, checker) if back else None
    question = last.question if last else next_question(checking, checker)
    total, answered = checking.questions.count(), checking.questions.filter(answers__checker=checker).count()
    return Turn(
        project=checking.dataset.project_id,
        answered=answered,
        total=total,
        question=question and _asked(question),
        answer=last and Answer(last.choice, last.several),
        waiting=0 if question else total - answered,
    )


def conflict(question: CheckedQuestion) -> Conflict:
    found = checked(question.checking).get(question.pk)
    if found is None:
        raise InputError("Both people have to answer this question first.")
    return Conflict(
        project=question.document.project_id,
        question=_asked(question),
        answers=sorted(found.answers, key=lambda answer: answer.choice),
        verdict=found.outcome,
        may_decide=found.in_conflict and not question.checking.outcome_id,
    )
