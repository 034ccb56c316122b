"""Runs a Celery worker. As a program, it is one of the workers that `docsep serve` looks after."""

import socket
import sys
import warnings
from uuid import uuid4

import django
from celery.exceptions import SecurityWarning

from docsep_app.jobs.celery import app
from docsep_app.jobs.processes import exit_with_parent

SWEEP_SECONDS = 2


def new_worker_name() -> str:
    return f"docsep-{uuid4().hex[:8]}@{socket.gethostname()}"


def run_worker(name: str, queues: list[str]) -> None:
    """Django must be set up first."""
    from docsep_app.jobs.heartbeat import Repeater
    from docsep_app.services import jobs

    sweeper = Repeater(lambda: jobs.sweep(name, queues), SWEEP_SECONDS, at_once=True)
    sweeper.start()
    # Celery warns root about pickled messages, and these are only ever JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    options = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    try:
        app.worker_main(["--quiet", "worker", f"--hostname={name}", f"--queues={','.join(queues)}", *options])
    finally:
        sweeper.finish()
        jobs.release(name, crashed=False)


if __name__ == "__main__":
    exit_with_parent()
    django.setup()
    run_worker(sys.argv[1], sys.argv[2:])
