from datetime import datetime
from typing import Literal

from django.db.models import QuerySet

from annotation import documents
from annotation.grading import passage_for_test
from docsep_app.models import Attempt, Document, Membership, Project, Purpose, Role, Work, is_qualified
from docsep_app.queries.records import Record
from docsep_app.queries.remembering import remembered
from docsep_app.queries.work import as_document

Outcome = Attempt.Outcome
Step = Literal["practice", "test", "wait", "barred"]


class Exercise(Record):
    document: int
    title: str
    purpose: Purpose
    annotations: int


class PastAttempt(Record):
    outcome: Outcome
    score: float | None
    annotations: int
    created_at: datetime
    works: list[int]  # those submitted


class Standing(Record):
    member: int
    user: int
    username: str
    qualified: bool
    practised: int
    attempts: list[PastAttempt]  # the latest last


class StageQualification(Record):
    exercises: list[Exercise]
    people: list[Standing]


class Qualification(Record):
    stages: list[StageQualification]


def exercises(project: Project, stage: int, purpose: Purpose) -> QuerySet[Document]:
    return project.documents.filter(qualifies_for=stage, purpose=purpose).defer("text").order_by("pk")


def gold_document(document: Document) -> documents.Document:
    return as_document(document.works.get(annotator=None))


def _size(project: Project, document: Document, stage: int) -> int:
    kind, meanings = project.plan[stage].kind, project.meanings()
    return remembered(
        f"size {kind}",
        document.works.filter(annotator=None),
        meanings,
        lambda: passage_for_test(gold_document(document), kind, meanings, wanted=10**9)[1],
    )


def is_test_ready(project: Project, stage: int) -> bool:
    sizes = (_size(project, document, stage) for document in exercises(project, stage, Purpose.TEST))
    return sum(sizes) >= project.plan[stage].test_size


def _practised(member: Membership, stage: int) -> int:
    done = Work.objects.submitted().filter(annotator_id=member.user_id, stage=stage, purpose=Purpose.PRACTICE)
    return done.filter(document__in=exercises(member.project, stage, Purpose.PRACTICE)).count()


def next_step(member: Membership, stage: int) -> Step | None:
    """`wait` is for a test that is not set up, and `barred` for someone who needs an admin's leave to try again."""
    if member.reviews:
        return None
    latest = Attempt.latest_of(member, stage)
    if latest and latest.outcome == Outcome.RUNNING:
        return "test"
    if latest and latest.outcome in (Outcome.PASSED, Outcome.WAIVED):
        return None
    if _practised(member, stage) < exercises(member.project, stage, Purpose.PRACTICE).count():
        return "practice"
    if is_qualified(member, stage):
        return None
    if latest and latest.outcome != Outcome.RETAKE:
        return "barred"
    return "test" if is_test_ready(member.project, stage) else "wait"


def overview(project: Project) -> Qualification:
    members = list(project.memberships.filter(role=Role.ANNOTATOR).select_related("user").order_by("user__username"))
    return Qualification(
        stages=[
            StageQualification(
                exercises=[
                    Exercise(
                        document=found.pk, title=found.title, purpose=purpose, annotations=_size(project, found, stage)
                    )
                    for purpose in (Purpose.PRACTICE, Purpose.TEST)
                    for found in exercises(project, stage, purpose)
                ],
                people=[_standing(member, stage) for member in members],
            )
            for stage in range(len(project.plan))
        ]
    )


def _standing(member: Membership, stage: int) -> Standing:
    attempts = member.project.attempts.filter(user_id=member.user_id, stage=stage).prefetch_related("works")
    return Standing(
        member=member.pk,
        user=member.user_id,
        username=member.user.username,
        qualified=is_qualified(member, stage),
        practised=_practised(member, stage),
        attempts=[
            PastAttempt(
                outcome=Outcome(attempt.outcome),
                score=attempt.score,
                annotations=attempt.annotations,
                created_at=attempt.created_at,
                works=[work.pk for work in attempt.works.all() if work.submitted_at],
            )
            for attempt in attempts.order_by("pk")
        ],
    )
