from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from docsep_app.models import Job, Worker
from docsep_app.queries.records import Record

WORKER_SILENCE = timedelta(seconds=8)


class JobState(Record):
    id: int
    status: Job.Status
    stage: str
    done: int
    total: int
    error: str
    no_worker: bool
    cancel_requested: bool
    created_at: datetime
    seconds: float | None  # of the latest attempt


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gte=Now() - WORKER_SILENCE)


def served_queues() -> set[str]:
    return {queue for queues in live_workers().values_list("queues", flat=True) for queue in queues}


def state_of(job: Job, served: set[str]) -> JobState:
    return JobState(
        id=job.pk,
        status=Job.Status(job.status),
        stage=job.stage,
        done=job.done,
        total=job.total,
        error=job.error,
        no_worker=job.status in (Job.Status.QUEUED, Job.Status.RUNNING) and job.queue not in served,
        cancel_requested=job.cancel_requested,
        created_at=job.created_at,
        seconds=((job.ended_at or timezone.now()) - job.started_at).total_seconds() if job.started_at else None,
    )
