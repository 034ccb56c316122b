"""Fills the disk of a one-machine server. The disk is a small tmpfs, in a mount namespace of the drill's own."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from urllib3 import encode_multipart_formdata

from annotation.errors import DISK_FULL
from benchmarks.drills.browsers import Annotator, Browser
from benchmarks.drills.campaign import Result, is_sound, start_campaign
from benchmarks.drills.training import Training
from tests.e2e.client import Client
from tests.e2e.server import RunningServer, wait_until
from tests.services import Postgres

_TEXTS, _WORDS = 200, 8000


def run(folder: Path) -> Iterator[Result]:
    command = ["unshare", "--map-root-user", "--mount", sys.executable, "-m", __name__, str(folder)]
    return (Result(*json.loads(line)) for line in subprocess.check_output(command).splitlines())


class _Postgres(Postgres):
    """It refuses the namespace's root, so it gets a namespace in which it is someone else."""

    user, launcher = None, ("unshare", "--map-user=1", "--map-group=1")


class _SmallDisk:
    """Holds the data folder and the database."""

    def __init__(self, folder: Path, database: str, running: ExitStack) -> None:
        self.folder, self.database, self._home = folder, database, folder / "home"
        self._home.mkdir(parents=True)
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=300m", "tmpfs", self._home], check=True)
        self._postgres = running.enter_context(_Postgres(True, self._home)) if database == "PostgreSQL" else None
        self.environment = self._postgres.new_database() if self._postgres else {}

    @contextmanager
    def full(self, leaving: int = 0) -> Iterator[None]:
        with (ballast := self._home / "ballast").open("wb", buffering=0) as file:
            with suppress(OSError):
                while file.write(bytes(2**20)):
                    pass
            file.truncate(file.tell() - leaving)
        try:
            yield
        finally:
            ballast.unlink()
        if self._postgres and self.has_stopped_database:
            self._postgres.start()

    @property
    def has_stopped_database(self) -> bool:
        """PostgreSQL stops when its log cannot grow, and is started again once there is room."""
        return bool(self._postgres and self._postgres.process.poll() is not None)

    def is_sound(self) -> bool:
        return is_sound(self.folder, **self.environment)


def _saving_and_importing(disk: _SmallDisk) -> Iterator[Result]:
    def ended() -> Any:
        return (job := admin.call(upload).body.get("job")) and job["status"] not in ("queued", "running") and job

    def documents() -> int:
        return int(admin.call(f"{project}/documents/").body["count"])

    campaign, random = start_campaign(disk.folder, annotators=2, **disk.environment), Random(0)
    project = f"/api/projects/{campaign.project}"
    with RunningServer(disk.folder, **disk.environment) as server:
        person, admin = Annotator(server.port, campaign.annotators[0]), Browser(server.port, campaign.admin)
        assert all(person.edit().status == 200 for _ in range(20))
        with disk.full():
            while (reply := person.edit()).status == 200:
                pass
            is_kept = person.stored() == (saved := person.acknowledged)
        yield Result(
            f"Disk full in a save, {disk.database}",
            reply.body == {"detail": DISK_FULL} and is_kept and person.edit().status == 200 and disk.is_sound(),
            f"Status {reply.status}: “{reply.body['detail']}” The {saved} earlier edits were "
            f"{'readable' if is_kept else 'NOT readable'} meanwhile",
        )

        texts = [" ".join(random.randbytes(3).hex() for _ in range(_WORDS)) for _ in range(_TEXTS)]
        form = encode_multipart_formdata([("files", (f"new-{number}.txt", text)) for number, text in enumerate(texts)])
        with disk.full(leaving=1_000_000):
            refused = admin.call(f"{project}/imports/", *form)
        upload, before = f"/api/imports/{admin.call(f'{project}/imports/', *form).body['id']}/", documents()
        wait_until(ended)
        with disk.full(leaving=2_000_000):
            admin.call(upload, {})
            wait_until(lambda: disk.has_stopped_database or ended())
            meanwhile = admin.call(upload).status
        job, partly = wait_until(ended), documents() - before
        admin.call(f"/api/jobs/{job['id']}/retry/", {})
        wait_until(ended)
        added = documents() - before
        yield Result(
            f"Disk full in an import, {disk.database}",
            refused.body["detail"] == job["error"] == DISK_FULL and added == _TEXTS and disk.is_sound(),
            f"The upload got status {refused.status}. The import {job['status']} with that message after "
            f"{partly} of {_TEXTS} documents, and reading got {meanwhile} meanwhile; tried again, it had {added}",
        )


def _checkpointing(disk: _SmallDisk) -> Iterator[Result]:
    with RunningServer(disk.folder, "demo", **disk.environment) as server:
        client = Client(server).sign_in("admin", server.password("admin"))
        step = (training := Training(client)).advance()
        with disk.full(leaving=100_000):
            job = client.ended(training.job_id)
        training.act("retry")
        resumed = wait_until(training.resumed_from)[0]
        training.advance()
    yield Result(
        f"Disk full in a checkpoint, {disk.database}",
        job["error"] == DISK_FULL and disk.is_sound(),
        f"Filled at step {step}: the run {job['status']} with “{job['error']}” "
        f"Tried again, it resumed from step {resumed}",
    )


if __name__ == "__main__":
    for database, drill in product(("SQLite", "PostgreSQL"), (_saving_and_importing, _checkpointing)):
        with ExitStack() as running:
            for result in drill(_SmallDisk(Path(sys.argv[1], database + drill.__name__), database, running)):
                print(json.dumps(result), flush=True)
