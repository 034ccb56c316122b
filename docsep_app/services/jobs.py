"""Every change of a job's status. Each is a conditional update, so two racing changes cannot both win.

Times are the database's, since the clocks of the workers' machines may differ.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from annotation.errors import InputError
from docsep_app.jobs.celery import RUN_JOB, app
from docsep_app.models import Job, Worker

Status = Job.Status
ReportProgress = Callable[[str, int, int], None]

JOB_SILENCE = timedelta(seconds=60)
RESEND_AFTER = timedelta(seconds=20)
MAX_INTERRUPTIONS = 2


def enqueue(job: Job) -> None:
    job.sent_at = timezone.now()
    job.save()
    # If the broker is down, the sweep sends the message later.
    transaction.on_commit(lambda: _send(job), robust=True)


def _send(job: Job) -> None:
    app.send_task(RUN_JOB, args=[job.pk], queue=job.queue)


def claim(job_id: int, worker: str) -> Job | None:
    """`None` if the job is not waiting, as on a second delivery."""
    now = Now()
    with transaction.atomic():
        claimed = Job.objects.filter(pk=job_id, status=Status.QUEUED).update(
            status=Status.RUNNING, attempt=F("attempt") + 1, worker=worker, started_at=now, heartbeat_at=now
        )
        return Job.objects.get(pk=job_id) if claimed else None


def _still_owned(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, attempt=job.attempt, status=Status.RUNNING)


def heartbeat(job: Job, stage: str, done: int, total: int) -> bool:
    """Whether this attempt should go on."""
    wanted = _still_owned(job).filter(cancel_requested=False)
    return bool(wanted.update(heartbeat_at=Now(), stage=stage[:200], done=done, total=total))


def end(job: Job, status: Job.Status, result: Any = None, error: str = "") -> bool:
    return bool(
        _still_owned(job).update(status=status, result=result, error=error.replace("\0", ""), stage="", ended_at=Now())
    )


@transaction.atomic
def cancel(job: Job) -> None:
    this = Job.objects.filter(pk=job.pk)
    this.filter(status=Status.QUEUED).update(status=Status.CANCELLED, ended_at=Now())
    this.filter(status=Status.RUNNING).update(cancel_requested=True)


def retry(job: Job) -> None:
    _start_again(job, [Status.FAILED, Status.CANCELLED], "Only a job that failed or was cancelled can be tried again.")


def repeat(job: Job) -> None:
    _start_again(job, [Status.FINISHED], "Only a job that has finished can be repeated.")


@transaction.atomic
def _start_again(job: Job, statuses: list[Job.Status], refusal: str) -> None:
    ended = Job.objects.filter(pk=job.pk, status__in=statuses)
    if not _requeue(ended, interruptions=0, result=None, sent_at=Now()):
        raise InputError(refusal)
    transaction.on_commit(lambda: _send(job), robust=True)


def _requeue(jobs: QuerySet[Job], **fields: Any) -> int:
    fresh = {"cancel_requested": False, "error": "", "stage": "", "started_at": None, "ended_at": None, "sent_at": None}
    return jobs.update(status=Status.QUEUED, **fresh | fields)


@transaction.atomic
def release(worker: str, crashed: bool) -> None:
    """Hands back the jobs of a worker that is known to have ended."""
    Worker.objects.filter(name=worker).delete()
    _interrupt(Job.objects.filter(status=Status.RUNNING, worker=worker), crashed)


@transaction.atomic
def interrupt(job: Job) -> None:
    """Hands back an attempt that lost its database."""
    _interrupt(_still_owned(job), crashed=True)


def _interrupt(jobs: QuerySet[Job], crashed: bool) -> None:
    jobs.filter(cancel_requested=True).update(status=Status.CANCELLED, ended_at=Now())
    if crashed:
        jobs.filter(interruptions__gte=MAX_INTERRUPTIONS).update(
            status=Status.FAILED,
            ended_at=Now(),
            error=(
                f"The worker died {MAX_INTERRUPTIONS + 1} times while running this job, perhaps for lack of memory, "
                "or lost the database."
            ),
        )
    _requeue(jobs, interruptions=F("interruptions") + int(crashed))


def sweep(worker: str, queues: list[str], device: str = "") -> None:
    """Announces a worker, takes jobs back from silent ones, and re-sends messages that may have been lost."""
    now = Now()
    with transaction.atomic():
        Worker.objects.update_or_create(name=worker, defaults={"queues": queues, "device": device, "seen_at": now})
        Worker.objects.filter(seen_at__lt=now - JOB_SILENCE).delete()
        _interrupt(Job.objects.filter(status=Status.RUNNING, heartbeat_at__lt=now - JOB_SILENCE), crashed=True)
    # A job that waits while this worker is idle has lost its message. Behind a busy worker, it only waits.
    if not Job.objects.filter(status=Status.RUNNING, worker=worker).exists():
        overdue = Job.objects.filter(Q(sent_at=None) | Q(sent_at__lt=now - RESEND_AFTER), status=Status.QUEUED)
        for job in overdue.order_by("pk"):
            if job.queue in queues and overdue.filter(pk=job.pk).update(sent_at=now):
                _send(job)
