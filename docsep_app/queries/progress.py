"""What the lead watches: where documents are, and how each person is doing."""

from collections.abc import Sequence
from datetime import datetime
from statistics import median
from typing import Literal

from annotation.agreement.measures import Matches
from docsep_app import access
from docsep_app.models import DocumentStatus, Membership, User, Work
from docsep_app.models.work import Works
from docsep_app.queries.grades import scores_of
from docsep_app.queries.records import Record
from docsep_app.queries.tallies import Tallies

LATEST, RECENT, SKIPS_SHOWN = 50, 3, 200
FALL = 0.1

Drift = Literal["low", "falling"]


class StageProgress(Record):
    closed: int
    current: dict[DocumentStatus, int]


class Submission(Record):
    work: int
    title: str
    words: int
    submitted_at: datetime
    seconds: float | None
    score: float | None  # against gold, once there is some


class PersonProgress(Record):
    username: str
    stage: int
    has_left: bool
    submitted: int
    open: int
    skipped: int
    returned: int
    median_seconds: float | None
    score: float | None
    recent_score: float | None
    drift: Drift | None
    submissions: list[Submission]  # the latest last


class Skip(Record):
    work: int
    title: str
    username: str
    stage: int
    reason: str
    is_vacant: bool


class Progress(Record):
    documents: int
    stages: list[StageProgress]
    people: list[PersonProgress]
    skips: list[Skip]


def progress(viewer: Membership) -> Progress:
    project, tallies = viewer.project, Tallies.of(viewer.project)
    real, blind = Work.objects.real().filter(document__project=project), access.blind_documents(viewer.user_id)
    works = real.select_related("document").defer("document__text", "document__counted")
    users = User.objects.in_bulk({person for person, _ in tallies.people("any")})
    members = set(project.memberships.values_list("user", flat=True))
    people = [
        _person(viewer, tallies, users[person], stage, works, person not in members)
        for person, stage in tallies.people("any")
    ]
    skipped = works.exclude(withdrawn="").filter(withdrawn=Work.Withdrawn.SKIPPED).exclude(document__in=blind)
    return Progress(
        documents=tallies.documents(),
        stages=[
            StageProgress(
                closed=tallies.documents(stages=range(stage + 1, 4)),
                current={status: count for status in DocumentStatus if (count := tallies.documents(status, [stage]))},
            )
            for stage in range(len(project.plan))
        ],
        people=sorted(people, key=lambda person: (person.stage, person.username)),
        skips=[
            Skip(
                work=work.pk,
                title=work.document.title,
                username=str(work.annotator),
                stage=work.stage,
                reason=work.reason,
                is_vacant=work.stage == work.document.settled and work.document.vacancies > 0,
            )
            for work in skipped.select_related("annotator").order_by("-pk")[:SKIPS_SHOWN]
        ],
    )


def _person(
    viewer: Membership, tallies: Tallies, user: User, stage: int, works: Works, has_left: bool
) -> PersonProgress:
    """Time and scores are of their latest work, so the page costs the same however long the campaign has run."""
    project, theirs = viewer.project, works.submitted().filter(annotator=user, stage=stage).order_by("-submitted_at")
    settled = theirs.filter(document__settled__gt=stage).exclude(document__in=access.blind_documents(viewer.user_id))
    latest, graded = list(theirs[:LATEST]), list(settled[:LATEST])[::-1]
    scores = scores_of(graded, project)
    in_order, times = list(scores.values()), [work.seconds for work in latest if work.seconds]
    submissions = (
        Submission(
            work=work.pk,
            title=work.document.title,
            words=work.document.words,
            submitted_at=work.submitted_at,
            seconds=work.seconds or None,
            score=scores[work].f1 if work in scores else None,
        )
        for work in {*latest, *graded}
    )
    return PersonProgress(
        username=user.username,
        stage=stage,
        has_left=has_left,
        **{name: tallies[user.pk, stage, name] for name in ("submitted", "open", "skipped", "returned")},
        median_seconds=median(times) if times else None,
        score=sum(in_order, Matches()).f1,
        recent_score=sum(in_order[-RECENT:], Matches()).f1,
        drift=drift_of(in_order, project.plan[stage].pass_mark),
        submissions=sorted(submissions, key=lambda submission: (submission.submitted_at, submission.work)),
    )


def drift_of(scores: Sequence[Matches], pass_mark: float) -> Drift | None:
    """Judges the latest few documents, pooled: against the person's earlier ones, and against the pass mark."""
    earlier, recent = sum(scores[:-RECENT], Matches()).f1, sum(scores[-RECENT:], Matches()).f1
    if recent is None:
        return None
    if earlier is not None and earlier - recent > FALL:
        return "falling"
    return "low" if recent < pass_mark else None
