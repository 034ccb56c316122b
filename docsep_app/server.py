"""Runs the web server, beside this machine's workers."""

import errno
import gc
import socket
import threading
from collections.abc import Sequence
from typing import Any

import waitress
from django.conf import settings
from django.urls import resolve

from annotation.errors import InputError
from docsep_app.apps import check_pages_are_built
from docsep_app.environment import variable
from docsep_app.home import sole_use
from docsep_app.jobs.crew import places, run_crew
from docsep_app.maintenance.upgrading import upgrade
from docsep_app.models.jobs import QUEUES
from docsep_app.wsgi import application

_USUAL_PORTS = range(8000, 8050)


class Server:
    """Creating one takes the data folder and the port, and brings the database up to date."""

    def __init__(self, host: str, port: int | None) -> None:
        for error in check_pages_are_built():
            raise InputError(f"{error.msg} {error.hint}")
        self._lock = sole_use(settings.DOCSEP_HOME)
        self._socket = _listen(host, _USUAL_PORTS if port is None else [port])
        shown = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(shown)
        self._own_address = f"http://{shown}:{self._socket.getsockname()[1]}/"
        self.address = f"{settings.PUBLIC_URL}/" if settings.PUBLIC_URL else self._own_address
        upgrade()

    def run(self, greeting: Sequence[str], with_workers: bool = True) -> None:
        """Until Ctrl-C or a request to terminate."""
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
            **_proxy_options(),
        )

        def start() -> None:
            threading.Thread(target=web.run, daemon=True).start()
            lines = [f"DocSEP is running at {self._own_address}", *greeting, f"Data is kept in {settings.DOCSEP_HOME}"]
            print("", *lines, "Press Ctrl-C to stop.", sep="\n", flush=True)

        run_crew(places(QUEUES if with_workers else ()), start)


def _proxy_options() -> dict[str, Any]:
    """Only the proxy is believed about who is calling, and over which protocol."""
    if not settings.PUBLIC_URL:
        return {}
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    return {"trusted_proxy": variable("DOCSEP_PROXY") or "127.0.0.1", "trusted_proxy_headers": headers}


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    for port in ports:
        try:
            return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    raise InputError(f"Port {ports[-1]} is in use. Stop what is using it, or choose another with --port.")
