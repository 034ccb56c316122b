"""People at their browsers, as the server sees them."""

import json
import time
from http.client import HTTPConnection, HTTPException
from typing import Any, NamedTuple
from uuid import uuid4

from benchmarks.drills.campaign import Login, marking

_CSRF = "a" * 32
UNREACHABLE = 0


class Reply(NamedTuple):
    status: int
    body: Any
    seconds: float


class Browser:
    def __init__(self, port: int, login: Login, patience: float = 60) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=patience)
        self._headers = {"Cookie": f"docsep_session={login.session}; docsep_csrf={_CSRF}", "X-CSRFToken": _CSRF}

    def call(self, path: str, body: object = None, content_type: str = "application/json") -> Reply:
        started = time.perf_counter()
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        try:
            headers = self._headers | {"Content-Type": content_type}
            self._connection.request("GET" if body is None else "POST", path, data, headers)
            reply = self._connection.getresponse()
            content = reply.read()
        except (OSError, HTTPException):
            self._connection.close()
            return Reply(UNREACHABLE, None, time.perf_counter() - started)
        seconds = time.perf_counter() - started
        return Reply(
            reply.status,
            json.loads(content) if reply.getheader("Content-Type") == "application/json" else content,
            seconds,
        )


class Annotator(Browser):
    """Marks word after word. Like the editor, it sends an edit again, under the same id, until it is acknowledged."""

    def __init__(self, port: int, login: Login) -> None:
        super().__init__(port, login)
        self.acknowledged, self._edit, self._work = 0, str(uuid4()), f"/api/work/{login.work}/"

    def edit(self) -> Reply:
        reply = self.call(f"{self._work}edits/", {"id": self._edit, "changes": [marking(self.acknowledged)]})
        if reply.status == 200:
            self.acknowledged, self._edit = self.acknowledged + 1, str(uuid4())
        return reply

    def stored(self) -> int | None:
        """How many edits the server has, if it has just the first so many, each once."""
        work = self.call(self._work).body
        is_whole = sorted(span["id"] for span in work["spans"]) == sorted(f"s{n}" for n in range(work["revision"]))
        return work["revision"] if is_whole else None
