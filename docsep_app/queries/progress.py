"""What the lead watches: where documents are, and how each person is doing."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from statistics import median
from typing import Literal

from django.db.models import Count

from annotation.agreement.measures import Matches
from docsep_app import access
from docsep_app.models import Membership, Project, Work
from docsep_app.queries.documents import DocumentStatus, with_status
from docsep_app.queries.grades import score_of
from docsep_app.queries.records import Record

RECENT = 3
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
    project = viewer.project
    counts = list(with_status(project).values_list("settled", "status").annotate(Count("pk")))
    documents = with_status(project).in_bulk()
    blind = access.blind_documents(viewer.user_id)
    gold = {
        w.document_id: w
        for w in Work.objects.filter(document__project=project, annotator=None).exclude(document__in=blind)
    }
    hidden = set(blind.values_list("document", flat=True))
    works = list(
        Work.objects.real().filter(document__project=project).select_related("annotator").order_by("submitted_at")
    )
    by_person: dict[tuple[int, str], list[Work]] = defaultdict(list)
    for work in (*works, *gold.values()):
        work.document = documents[work.document_id]
    for work in works:
        by_person[work.stage, str(work.annotator)].append(work)
    members = set(project.memberships.values_list("user__username", flat=True))
    return Progress(
        documents=len(documents),
        stages=[
            StageProgress(
                closed=sum(count for settled, _, count in counts if settled > stage),
                current={status: count for settled, status, count in counts if settled == stage},
            )
            for stage in range(len(project.plan))
        ],
        people=[_person(project, theirs, gold, name not in members) for (_, name), theirs in sorted(by_person.items())],
        skips=[
            Skip(
                work=work.pk,
                title=work.document.title,
                username=str(work.annotator),
                stage=work.stage,
                reason=work.reason,
                is_vacant=work.stage == work.document.settled and documents[work.document_id].vacancies > 0,
            )
            for work in works
            if work.withdrawn == Work.Withdrawn.SKIPPED and work.document_id not in hidden
        ],
    )


def _person(project: Project, works: list[Work], gold: dict[int, Work], has_left: bool) -> PersonProgress:
    stage, submitted = works[0].stage, [work for work in works if work.submitted_at]
    graded = (work for work in submitted if work.document_id in gold and stage < work.document.settled)
    scores = {work.pk: score_of(work, project, gold[work.document_id]) for work in graded}
    in_order, times = list(scores.values()), [work.seconds for work in submitted if work.seconds]
    return PersonProgress(
        username=str(works[0].annotator),
        stage=stage,
        has_left=has_left,
        open=sum(work.is_open for work in works),
        skipped=sum(work.withdrawn == Work.Withdrawn.SKIPPED for work in works),
        returned=sum(work.times_returned > 0 for work in works),
        median_seconds=median(times) if times else None,
        score=sum(in_order, Matches()).f1,
        recent_score=sum(in_order[-RECENT:], Matches()).f1,
        drift=drift_of(in_order, project.plan[stage].pass_mark),
        submissions=[
            Submission(
                work=work.pk,
                title=work.document.title,
                words=work.document.words,
                submitted_at=work.submitted_at,
                seconds=work.seconds or None,
                score=scores[work.pk].f1 if work.pk in scores else None,
            )
            for work in submitted
        ],
    )


def drift_of(scores: Sequence[Matches], pass_mark: float) -> Drift | None:
    """Judges the latest few documents, pooled: against the person's earlier ones, and against the pass mark."""
    earlier, recent = sum(scores[:-RECENT], Matches()).f1, sum(scores[-RECENT:], Matches()).f1
    if recent is None:
        return None
    if earlier is not None and earlier - recent > FALL:
        return "falling"
    return "low" if recent < pass_mark else None
