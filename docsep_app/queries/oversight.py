"""What those who run a project or the server watch: workers, jobs, and admins' actions."""

from datetime import datetime

from django.db.models import F, QuerySet

from docsep_app.models import AdminAction, Job
from docsep_app.queries.jobs import JobState, live_workers, served_queues, state_of
from docsep_app.queries.records import Record

_PAGES = {
    Job.Kind.TRAIN: ("run", "runs/{}"),
    Job.Kind.BUILD: ("dataset", "datasets/{}"),
    Job.Kind.PREVIEW: ("previewed", "imports/{}"),
    Job.Kind.IMPORT: ("pk", ""),
    Job.Kind.EXPORT: ("pk", "exports"),
    Job.Kind.INDEX: ("pk", "knowledge"),
    Job.Kind.TEACH: ("pk", "setup/suggestions"),
}


class ListedWorker(Record):
    name: str
    queues: list[str]
    device: str
    is_busy: bool


class ListedJob(Record):
    kind: Job.Kind
    queue: str
    project_name: str
    page: str  # the address of the page that has more
    created_by: str
    worker: str
    job: JobState


class LoggedAction(Record):
    id: int
    actor: str | None
    project: str | None
    action: str
    details: str
    through: str
    created_at: datetime


def workers() -> list[ListedWorker]:
    busy = set(Job.objects.filter(status=Job.Status.RUNNING).values_list("worker", flat=True))
    return [
        ListedWorker(name=worker.name, queues=worker.queues, device=worker.device, is_busy=worker.name in busy)
        for worker in live_workers().order_by("device", "name")
    ]


def listed_jobs(jobs: QuerySet[Job], rows: slice) -> list[ListedJob]:
    """Those that are running come first, then those that wait."""
    served, links = served_queues(), {f"{name}_id": F(name) for name, _ in _PAGES.values()}
    ordered = jobs.order_by(F("ended_at").desc(nulls_first=True), F("started_at").asc(nulls_last=True), "pk")
    listed = []
    for job in ordered.select_related("project", "created_by").defer("result", "request").annotate(**links)[rows]:
        name, page = _PAGES.get(Job.Kind(job.kind), ("pk", ""))
        listed.append(
            ListedJob(
                kind=Job.Kind(job.kind),
                queue=job.queue,
                project_name=job.project.name,
                page=f"/projects/{job.project_id}/{page.format(getattr(job, f'{name}_id'))}",
                created_by=job.created_by.username,
                worker=job.worker,
                job=state_of(job, served),
            )
        )
    return listed


def logged_actions(actions: QuerySet[AdminAction], rows: slice) -> list[LoggedAction]:
    return [
        LoggedAction(
            id=action.pk,
            actor=action.actor.username if action.actor else None,
            project=action.project.name if action.project else None,
            action=action.action,
            details=action.details,
            through=action.through,
            created_at=action.created_at,
        )
        for action in actions.select_related("actor", "project").order_by("-pk")[rows]
    ]
