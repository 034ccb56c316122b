"""The one Celery task: claim a job, do it, and record how it ended."""

import logging
import time
from collections.abc import Callable
from functools import partial

from celery import Task
from django.db import InterfaceError, OperationalError, connection
from pydantic import BaseModel

from annotation.errors import InputError
from docsep_app.jobs.celery import RUN_JOB, app
from docsep_app.jobs.heartbeat import Heartbeat, Stopped
from docsep_app.jobs.training import train_in_child
from docsep_app.models import Job
from docsep_app.outages import NO_DATABASE, describe_outage
from docsep_app.services import (
    datasets,
    exports,
    forecasts,
    imports,
    jobs,
    knowledge,
    predictions,
    previews,
    suggestions,
)

logger = logging.getLogger(__name__)
_RETRY_SECONDS = 2

HANDLERS: dict[str, Callable[[Job, jobs.ReportProgress], BaseModel]] = {
    Job.Kind.PREVIEW: previews.read_upload,
    Job.Kind.EXPORT: exports.write_export,
    Job.Kind.IMPORT: imports.import_upload,
    Job.Kind.FORECAST: forecasts.run_forecast,
    Job.Kind.BUILD: datasets.build,
    Job.Kind.INDEX: knowledge.index,
    Job.Kind.TRAIN: train_in_child,
    Job.Kind.TEACH: suggestions.teach,
    Job.Kind.SUGGEST: suggestions.suggest,
    Job.Kind.PREDICT: predictions.predict,
}


@app.task(name=RUN_JOB, bind=True)
def run_job(task: Task, job_id: int) -> None:
    try:
        perform(job_id, worker=task.request.hostname or "")
    except (OperationalError, InterfaceError):
        logger.warning("Job %s could not be claimed, and will be sent again", job_id)


def perform(job_id: int, worker: str) -> None:
    job = jobs.claim(job_id, worker)
    if job is None:
        return
    ending: Callable[[], object]
    try:
        with Heartbeat(job) as heartbeat:
            result = HANDLERS[job.kind](job, heartbeat.report)
    except Stopped:
        ending = partial(jobs.end, job, Job.Status.CANCELLED)
    except InputError as error:
        ending = partial(jobs.end, job, Job.Status.FAILED, error=str(error))
    except Exception as error:
        logger.exception("Job %s was cut short", job.pk)
        cause = describe_outage(error) or f"The job crashed. {type(error).__name__}: {error}"
        ending = (
            partial(jobs.interrupt, job)
            if cause == NO_DATABASE
            else partial(jobs.end, job, Job.Status.FAILED, error=cause)
        )
    else:
        ending = partial(jobs.end, job, Job.Status.FINISHED, result=result.model_dump(mode="json"))
    _insist(ending)


def _insist(write: Callable[[], object]) -> None:
    """Hours of work must not be lost because the database is restarting, or its disk is full, just as they end."""
    while True:
        try:
            write()
            return
        except (OperationalError, InterfaceError):
            connection.close()
            time.sleep(_RETRY_SECONDS)
