"""Fills the disk of a one-machine server. The disk is a small tmpfs, in a mount namespace of the drill's own."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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

_TEXTS, _WORDS = 200, 8000


def run(folder: Path) -> Iterator[Result]:
    command = ["unshare", "--map-root-user", "--mount", sys.executable, "-m", __name__, str(folder)]
    return (Result(*json.loads(line)) for line in subprocess.check_output(command).splitlines())


def _small_disk(folder: Path) -> Path:
    (folder / "home").mkdir(parents=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=300m", "tmpfs", folder / "home"], check=True)
    return folder


@contextmanager
def _full(folder: Path, leaving: int = 0) -> Iterator[None]:
    with (ballast := folder / "home/ballast").open("wb", buffering=0) as file:
        with suppress(OSError):
            while file.write(bytes(2**20)):
                pass
        file.truncate(file.tell() - leaving)
    try:
        yield
    finally:
        ballast.unlink()


def _saving_and_importing(folder: Path) -> Iterator[Result]:
    def ended() -> Any:
        return (job := admin.call(upload).body["job"])["status"] not in ("queued", "running") and job

    def documents() -> int:
        return int(admin.call(f"{project}/documents/").body["count"])

    campaign, random = start_campaign(folder, annotators=2), Random(0)
    project = f"/api/projects/{campaign.project}"
    with RunningServer(folder) as server:
        person, admin = Annotator(server.port, campaign.annotators[0]), Browser(server.port, campaign.admin)
        assert all(person.edit().status == 200 for _ in range(20))
        with _full(folder):
            while (reply := person.edit()).status == 200:
                pass
            is_kept = person.stored() == (saved := person.acknowledged)
        yield Result(
            "Disk full in a save",
            reply.body == {"detail": DISK_FULL} and is_kept and person.edit().status == 200 and is_sound(folder),
            f"Status {reply.status}: “{reply.body['detail']}” The {saved} earlier edits were "
            f"{'readable' if is_kept else 'NOT readable'} meanwhile",
        )

        texts = [" ".join(random.randbytes(3).hex() for _ in range(_WORDS)) for _ in range(_TEXTS)]
        form = encode_multipart_formdata([("files", (f"new-{number}.txt", text)) for number, text in enumerate(texts)])
        with _full(folder, leaving=1_000_000):
            refused = admin.call(f"{project}/imports/", *form)
        upload, before = f"/api/imports/{admin.call(f'{project}/imports/', *form).body['id']}/", documents()
        wait_until(ended)
        with _full(folder, leaving=2_000_000):
            admin.call(upload, {})
            job, partly = wait_until(ended), documents() - before
        admin.call(f"/api/jobs/{job['id']}/retry/", {})
        wait_until(ended)
        added = documents() - before
        yield Result(
            "Disk full in an import",
            refused.body["detail"] == job["error"] == DISK_FULL and added == _TEXTS and is_sound(folder),
            f"The upload got status {refused.status}. The import {job['status']} with that message after "
            f"{partly} of {_TEXTS} documents; tried again, it had {added}",
        )


def _checkpointing(folder: Path) -> Iterator[Result]:
    with RunningServer(folder, "demo") as server:
        (client := Client(server))("/api/session/", {"username": "admin", "password": server.password("admin")})
        step = (training := Training(client)).advance()
        with _full(folder, leaving=100_000):
            job = wait_until(lambda: (now := training.job)["status"] != "running" and now)
        training.act("retry")
        resumed = wait_until(training.resumed_from)[0]
        training.advance()
    yield Result(
        "Disk full in a checkpoint",
        job["error"] == DISK_FULL and is_sound(folder),
        f"Filled at step {step}: the run {job['status']} with “{job['error']}” "
        f"Tried again, it resumed from step {resumed}",
    )


if __name__ == "__main__":
    for drill in (_saving_and_importing, _checkpointing):
        for result in drill(_small_disk(Path(sys.argv[1], drill.__name__))):
            print(json.dumps(result), flush=True)
