"""One Celery worker, which takes one job at a time. `crew.py` starts it."""

import sys
import warnings
from pathlib import Path

import django
from celery.exceptions import SecurityWarning

from docsep_app.environment import variable
from docsep_app.jobs.celery import app
from docsep_app.jobs.processes import exit_with_parent

SWEEP_SECONDS = 2


def run_worker(name: str, queue: str, device: str) -> None:
    django.setup()
    from docsep_app.jobs.heartbeat import Repeater
    from docsep_app.services import jobs

    def sweep() -> None:
        jobs.sweep(name, [queue], device)
        if path := variable("DOCSEP_ALIVE_FILE"):
            Path(path).touch()

    Repeater(sweep, SWEEP_SECONDS, at_once=True).start()
    # Celery warns root about pickled messages, and these are only ever JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    options = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--hostname={name}", f"--queues={queue}", *options])


if __name__ == "__main__":
    exit_with_parent()
    run_worker(*sys.argv[1:])
