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


def _sizes(project: Project, stage: int, purpose: Purpose) -> dict[Document, int]:
    kind, meanings = project.plan[stage].kind, project.meanings()
    golds = Work.objects.filter(document__in=exercises(project, stage, purpose), annotator=None).order_by("document")
    groups = [[gold] for gold in golds.select_related("document").defer("document__text")]

    def size(read: dict[Work, documents.Document]) -> int:
        (gold,) = read.values()
        return passage_for_test(gold, kind, meanings, wanted=10**9)[1]

    sizes = remembered(f"size {kind}", groups, meanings, size)
    return {gold.document: count for (gold,), count in zip(groups, sizes, strict=True)}


def is_test_ready(project: Project, stage: int) -> bool:
    return sum(_sizes(project, stage, Purpose.TEST).values()) >= project.plan[stage].test_size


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
                    Exercise(document=found.pk, title=found.title, purpose=purpose, annotations=size)
                    for purpose in (Purpose.PRACTICE, Purpose.TEST)
                    for found, size in _sizes(project, stage, purpose).items()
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
