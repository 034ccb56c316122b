"""Shares a training's checkpoints while it runs, so that another machine can go on from them."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, connection

from docsep_app.models import Job
from docsep_app.outages import Unavailable
from docsep_app.services.jobs import ReportProgress
from docsep_app.storage.folders import JobFolder
from docsep_app.storage.snapshots import checkpoint_stamp

logger = logging.getLogger(__name__)
_LEAST_PAUSE_SECONDS = 5
_PAUSE_IN_UPLOADS = 10  # so that uploading takes a tenth of the time at most


@contextmanager
def sharing_checkpoints(files: JobFolder, job: Job, report_progress: ReportProgress) -> Iterator[ReportProgress]:
    """Yields `report_progress`, which now also shares. The whole folder is shared at the end."""
    shared, due = checkpoint_stamp(files.local), 0.0

    def share() -> None:
        nonlocal shared, due
        if (stamp := checkpoint_stamp(files.local)) not in (shared, 0):
            started = time.monotonic()
            try:
                files.publish(job)
                shared = stamp
            except (Unavailable, DatabaseError):
                logger.exception("A checkpoint of job %s could not be shared, and training goes on", job.pk)
                connection.close()
            due = time.monotonic() + max(_LEAST_PAUSE_SECONDS, _PAUSE_IN_UPLOADS * (time.monotonic() - started))

    def report(stage: str, done: int, total: int) -> None:
        report_progress(stage, done, total)
        if time.monotonic() >= due:
            share()

    try:
        yield report
    except Exception:
        share()
        raise
    files.seal(job)
