"""Runs the web server, and looks after one worker for each queue."""

import errno
import gc
import signal
import socket
import threading
from collections.abc import Sequence

import waitress
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError
from django.urls import resolve
from filelock import FileLock, Timeout

from annotation.errors import InputError
from docsep_app.apps import check_pages_are_built
from docsep_app.jobs.processes import spawn, stop
from docsep_app.jobs.worker import new_worker_name
from docsep_app.models.jobs import QUEUES
from docsep_app.services import jobs
from docsep_app.wsgi import application

_USUAL_PORTS = range(8000, 8050)
_CHECK_SECONDS = 2


class _Worker:
    def __init__(self, queue: str) -> None:
        self._queue = queue
        self._start()

    def _start(self) -> None:
        self._name = new_worker_name()
        self._process = spawn("docsep_app.jobs.worker", self._name, self._queue)

    def revive(self) -> None:
        if self._process.poll() is not None:
            self.stop(crashed=True)
            self._start()

    def stop(self, crashed: bool = False) -> None:
        stop(self._process)
        jobs.release(self._name, crashed)


class Server:
    """Creating one takes the data folder and the port, and brings the database up to date."""

    def __init__(self, host: str, port: int | None) -> None:
        for error in check_pages_are_built():
            raise InputError(f"{error.msg} {error.hint}")
        self._lock = FileLock(settings.DOCSEP_HOME / "server.lock", timeout=0)
        try:
            self._lock.acquire()
        except Timeout as error:
            raise InputError(f"A DocSEP server is already running on {settings.DOCSEP_HOME}.") from error
        self._socket = _listen(host, _USUAL_PORTS if port is None else [port])
        shown = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(shown)
        self.address = f"http://{shown}:{self._socket.getsockname()[1]}/"
        try:
            call_command("migrate", verbosity=0, interactive=False)
        except DatabaseError as error:
            raise InputError(f"Cannot use the database: {error}") from error

    def run(self, greeting: Sequence[str]) -> None:
        """Until Ctrl-C or a request to terminate. Jobs that were running resume at the next start."""
        stopping = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopping.set())
        # Loads every view, then spares the collector from walking them, which stalls a request for 100 ms.
        resolve("/api/session/")
        gc.freeze()
        web = waitress.create_server(
            application,
            sockets=[self._socket],
            threads=8,
            connection_limit=500,
            asyncore_use_poll=True,
            max_request_body_size=settings.MAX_UPLOAD_BYTES,
        )
        workers = [_Worker(queue) for queue in QUEUES]
        try:
            threading.Thread(target=web.run, daemon=True).start()
            lines = [f"DocSEP is running at {self.address}", *greeting, f"Data is kept in {settings.DOCSEP_HOME}"]
            print("", *lines, "Press Ctrl-C to stop.", sep="\n", flush=True)
            while not stopping.wait(_CHECK_SECONDS):
                for worker in workers:
                    worker.revive()
        finally:
            for worker in workers:
                worker.stop()


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    for port in ports:
        try:
            return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    raise InputError(f"Port {ports[-1]} is in use. Stop what is using it, or choose another with --port.")
