"""Calls the API of a running server, as a script would."""

import json
from http.cookiejar import CookieJar
from io import BytesIO
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from zipfile import ZipFile

from urllib3 import encode_multipart_formdata

from tests.e2e.server import wait_until

PASSWORD = "a long enough phrase"


class Client:
    def __init__(self, server):
        self.address, self.cookies = server.address, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.opener.open(self.address).close()

    def __call__(self, path, body=None, method=None):
        return self._send(path, None if body is None else json.dumps(body).encode(), "application/json", method)

    def _send(self, path, data, content_type, method=None):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "docsep_csrf")
        request = Request(
            self.address + path, data, {"X-CSRFToken": token, "Content-Type": content_type}, method=method
        )
        with self.opener.open(request) as reply:
            return json.loads(reply.read() or "null")

    def upload(self, path, name, content):
        return self._send(path, *encode_multipart_formdata({"files": (name, content)}))

    def ended(self, job_id):
        return wait_until(lambda: (job := self(f"/api/jobs/{job_id}/"))["status"] not in ("queued", "running") and job)

    def finished(self, started):
        """Takes any reply that has a job, and waits for it."""
        job = self.ended(started["job"]["id"])
        assert job["status"] == "finished", job["error"]
        return started

    def status_of(self, path):
        try:
            self(path)
        except HTTPError as refusal:
            return refusal.code
        return 200

    def download(self, path):
        with self.opener.open(self.address + path) as reply:
            return ZipFile(BytesIO(reply.read()))

    def sign_in(self, username, password):
        self("/api/session/", {"username": username, "password": password})
        return self

    def become_first_admin(self, server):
        self("/api/setup/", {"token": server.setup_link.partition("#")[2], "username": "lead", "password": PASSWORD})
        return self

    def new_token(self):
        return self("/api/tokens/", {"name": "script"})["token"]
