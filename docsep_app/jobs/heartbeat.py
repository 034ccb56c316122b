"""Threads that keep writing to the database while the main one is busy."""

import logging
import threading
from collections.abc import Callable
from typing import Self

from django.db import connection

from docsep_app.models import Job
from docsep_app.services import jobs

logger = logging.getLogger(__name__)
BEAT_SECONDS = 1


class Stopped(Exception):
    """The job was cancelled, or handed to another attempt."""


class Repeater(threading.Thread):
    def __init__(self, action: Callable[[], object], seconds: float, at_once: bool = False) -> None:
        super().__init__(daemon=True)
        self._action, self._seconds, self._at_once = action, seconds, at_once
        self._finished = threading.Event()

    def run(self) -> None:
        wait, is_failing = 0 if self._at_once else self._seconds, False
        while not self._finished.wait(wait):
            wait = self._seconds
            try:
                self._action()
                is_failing = False
            except Exception:
                if not is_failing:
                    logger.exception("A background update failed, and will be tried until it succeeds")
                is_failing = True
                connection.close()
        connection.close()

    def finish(self) -> None:
        self._finished.set()
        self.join()


class Heartbeat:
    """Saves the latest progress every second, and makes `report` raise once the job should stop."""

    def __init__(self, job: Job) -> None:
        self._job, self._progress, self._wanted = job, ("Starting", 0, 0), True
        self._repeater = Repeater(self._beat, BEAT_SECONDS)

    def __enter__(self) -> Self:
        self._beat()
        self._repeater.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._repeater.finish()

    def report(self, stage: str, done: int, total: int) -> None:
        if not self._wanted:
            raise Stopped
        self._progress = stage, done, total

    def _beat(self) -> None:
        self._wanted = jobs.heartbeat(self._job, *self._progress)
