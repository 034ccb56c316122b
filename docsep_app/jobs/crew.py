"""Looks after this machine's workers: one for the default queue, and one for each card."""

import logging
import signal
import socket
import threading
from collections.abc import Callable, Sequence
from uuid import uuid4

from django.db import DatabaseError, connection

from docsep_app.jobs.devices import Device, processor, training_devices
from docsep_app.jobs.processes import spawn, stop
from docsep_app.services import jobs
from docsep_app.storage.folders import prune_copies

logger = logging.getLogger(__name__)
_CHECK_SECONDS = 2
_CHECKS_BETWEEN_PRUNINGS = 300


class _Worker:
    def __init__(self, queue: str, device: Device) -> None:
        self._queue, self._device = queue, device
        self._start()

    def _start(self) -> None:
        self._name = f"docsep-{uuid4().hex[:8]}@{socket.gethostname()}"
        arguments = self._name, self._queue, self._device.description
        # The default queue leaves the cards to training.
        cards = {"CUDA_VISIBLE_DEVICES": self._device.cards} if self._device.cards or self._queue != "gpu" else {}
        self._process = spawn("docsep_app.jobs.worker", *arguments, variables=cards)

    def revive(self) -> None:
        if self._process.poll() is not None:
            self.stop(crashed=True)
            self._start()

    def stop(self, crashed: bool = False) -> None:
        stop(self._process)
        _if_possible(lambda: jobs.release(self._name, crashed))


def places(queues: Sequence[str], cards_per_job: int = 1) -> list[tuple[str, Device]]:
    return [
        (q, device) for q in queues for device in (training_devices(cards_per_job) if q == "gpu" else [processor()])
    ]


def run_crew(wanted: Sequence[tuple[str, Device]], on_start: Callable[[], None]) -> None:
    """Until Ctrl-C or a request to terminate. Jobs that were running are handed back, and resume."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    workers, checks = [_Worker(queue, device) for queue, device in wanted], 0
    try:
        on_start()
        while not stopping.wait(_CHECK_SECONDS):
            for worker in workers:
                worker.revive()
            if checks % _CHECKS_BETWEEN_PRUNINGS == 0:
                _if_possible(prune_copies)
            checks += 1
    finally:
        for worker in workers:
            worker.stop()


def _if_possible(action: Callable[[], None]) -> None:
    """Without the database, another worker's sweep does it later."""
    try:
        connection.close_if_unusable_or_obsolete()
        action()
    except DatabaseError:
        logger.exception("The database could not be reached")
        connection.close()
