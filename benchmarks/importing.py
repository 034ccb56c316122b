"""Imports MAVEN-ERE's sample, repeated to the full corpus's size, on a real server while an annotator keeps saving.

DOCSEP_CORPORA=FOLDER .venv/bin/python -m benchmarks.importing

Memory is read from /proc, so this needs Linux.
"""

import json
import os
import re
import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any
from uuid import uuid4

import requests

from tests.e2e.server import RunningServer, wait_until

SIZES = (1120, 4480)
_SAVE_GAP = 0.2


class Admin:
    def __init__(self, server: RunningServer) -> None:
        self._address, self._session = server.address, requests.Session()
        self._session.trust_env = False
        self._session.get(server.address)

    def __call__(self, path: str, body: object = None, **form: Any) -> Any:
        method = "GET" if body is None and not form else "POST"
        headers = {"X-CSRFToken": self._session.cookies["docsep_csrf"]}
        reply = self._session.request(method, f"{self._address}/api/{path}", json=body, headers=headers, **form)
        assert reply.ok, reply.text
        return reply.json() if reply.content else None

    def wait_for(self, path: str) -> Any:
        def ended() -> Any:
            time.sleep(0.4)
            found = self(path)
            found = found.get("results", [found])[0]
            assert found["job"]["status"] != "failed", found["job"]["error"]
            return found["job"]["status"] == "finished" and found

        return wait_until(ended, seconds=1800)

    def upload(self, project: int, name: str, content: bytes) -> Any:
        address = f"imports/{self(f'projects/{project}/imports/', files={'files': (name, content)})['id']}/"
        self.wait_for(address)
        self(address, {})
        return self.wait_for(address)["report"]


def varied(corpus: Path, size: int) -> Iterator[str]:
    """Each copy ends with a sentence of its own, so that none is another's duplicate."""
    records = [json.loads(line) for path in sorted(corpus.rglob("*.jsonl")) for line in path.read_text().splitlines()]
    for number, record in enumerate(islice(cycle(records), size)):
        ending = ["This", "is", "copy", str(number), "."]
        own = {"sentences": [*record["sentences"], " ".join(ending)], "tokens": [*record["tokens"], ending]}
        yield json.dumps(record | own | {"id": f"copy-{number}"})


def keep_saving(admin: Admin, work: int, done: Event) -> list[float]:
    span, seconds = {"id": "s", "kind": "event", "type": "Event", "fragments": [[3, 6]]}, list[float]()
    for number in count():
        if done.wait(_SAVE_GAP):
            break
        before, after = (span, None) if number % 2 else (None, span)
        change = {"item": "span", "before": before, "after": after, "quote": "pay"}
        started = time.monotonic()
        admin(f"work/{work}/edits/", {"id": str(uuid4()), "changes": [change]})
        seconds.append(time.monotonic() - started)
    return seconds


def peak_megabytes(process: int) -> int:
    """The sum of each process's own peak: the web server and all of its workers."""
    own = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process}/status").read_text())
    children = (
        child for path in Path(f"/proc/{process}/task").glob("*/children") for child in path.read_text().split()
    )
    return (int(own[1]) // 1000 if own else 0) + sum(peak_megabytes(int(child)) for child in children)


def measure(corpus: Path, size: int, folder: Path) -> str:
    content = "\n".join(varied(corpus, size)).encode()
    with RunningServer(folder) as server, ThreadPoolExecutor(1) as beside:
        admin, done = Admin(server), Event()
        admin("setup/", {"token": server.setup_link.partition("#")[2], "username": "lead", "password": uuid4().hex})
        project = admin("projects/", {"name": "Corpus"})["id"]
        admin.upload(project, "own.txt", b"We pay.")
        document, member = (admin(f"projects/{project}/{part}/")["results"][0] for part in ("documents", "members"))
        admin(f"projects/{project}/assignments/", {"documents": [document["id"]], "annotators": [member["user"]]})
        work = admin(f"projects/{project}/documents/")["results"][0]["assignments"][0]["work"]

        saving, started = beside.submit(keep_saving, admin, work, done), time.monotonic()
        try:
            report = admin.upload(project, "corpus.jsonl", content)
        finally:
            done.set()
        seconds, saves, memory = time.monotonic() - started, saving.result(), peak_megabytes(server.process.pid)
        assert report["added"] == size, report

        started = time.monotonic()
        admin(f"projects/{project}/exports/", {"to": "maven-ere"})
        admin.wait_for(f"projects/{project}/exports/")
        exporting = time.monotonic() - started
    waits = " / ".join(
        f"{s * 1000:.0f}" for s in (statistics.median(saves), statistics.quantiles(saves, n=20)[-1], max(saves))
    )
    return f"| {size:,} | {report['links']:,} | {seconds:.0f} | {memory} | {len(saves)} | {waits} | {exporting:.0f} |"


def main() -> None:
    if "DOCSEP_CORPORA" not in os.environ:
        sys.exit(__doc__)
    print("| Documents | Links | Import, s | Memory, MB | Saves | Median / p95 / longest, ms | Export, s |")
    for size in SIZES:
        with TemporaryDirectory() as scratch:
            print(measure(Path(os.environ["DOCSEP_CORPORA"]) / "maven-ere", size, Path(scratch)), flush=True)


if __name__ == "__main__":
    main()
