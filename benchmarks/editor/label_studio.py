"""Runs Label Studio on loopback, with its reporting off, and drives its editor."""

import os
import secrets
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext

from annotation.documents import Document
from benchmarks.editor import stopwatch
from tests.e2e.person import VIEWPORT
from tests.e2e.server import wait_until

VERSION = "1.23.2"
_EMAIL = "benchmark@example.org"
_NO_REPORTING = {
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
}
_INTERFACE = """<View>
  <Relations><Relation value="Before"/><Relation value="Cause"/><Relation value="Condition"/></Relations>
  <Labels name="label" toName="text"><Label value="Event"/><Label value="Time"/></Labels>
  <Text name="text" value="$text"/>
</View>"""
_MARKS = ".htx-highlight"


def install(environment: Path) -> Path:
    program = environment / "bin" / "label-studio"
    if not program.exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run([program.with_name("pip"), "install", "--quiet", f"label-studio=={VERSION}"], check=True)
    return program


@contextmanager
def signed_in(program: Path, folder: Path, browser: Browser) -> Iterator[BrowserContext]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    password, log = secrets.token_urlsafe().lstrip("-"), folder / "label-studio.log"
    options = {"internal-host": "127.0.0.1", "port": port, "data-dir": folder, "username": _EMAIL, "password": password}
    command = [str(program), "start", "--no-browser", *(f"--{name}={value}" for name, value in options.items())]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("DJANGO_", "DATABASE_"))}
    environment = inherited | _NO_REPORTING | {"LABEL_STUDIO_BASE_DATA_DIR": str(folder), "PYTHONUNBUFFERED": "1"}
    with log.open("w") as out, subprocess.Popen(command, env=environment, stdout=out, stderr=out) as server:
        try:
            wait_until(lambda: "Starting development server" in log.read_text() or server.poll() is not None, 600)
            if server.poll() is not None:
                raise RuntimeError(f"Label Studio did not start:\n{log.read_text()}")
            context = browser.new_context(base_url=f"http://127.0.0.1:{port}", viewport=VIEWPORT)
            context.set_default_timeout(900_000)
            page = context.new_page()
            page.goto("/user/login/")
            page.locator("input[name=email]").fill(_EMAIL)
            page.locator("input[name=password]").fill(password)
            page.keyboard.press("Enter")
            page.wait_for_url(lambda url: "login" not in url)
            page.close()
            yield context
        finally:
            server.terminate()


def measure(context: BrowserContext, document: Document, runs: int) -> stopwatch.Timings:
    project = context.request.post("/api/projects/", data={"title": document.name, "label_config": _INTERFACE}).json()
    task = {"data": {"text": document.text}, "annotations": [{"result": _regions(document)}]}
    imported = context.request.post(f"/api/projects/{project['id']}/import?return_task_ids=true", data=[task]).json()

    page, marks = context.new_page(), stopwatch.Marks(_MARKS, len(document.spans))
    from_list, saves = [], []
    for _ in range(runs):
        page.goto(f"/projects/{project['id']}/data", wait_until="networkidle")
        from_list.append(stopwatch.time_opening(page.locator(".lsf-table-row").first, marks))
    url = f"/projects/{project['id']}/data?task={imported['task_ids'][0]}"
    in_new_tab = [stopwatch.time_new_tab(context, url, marks) for _ in range(runs)]
    for _ in range(runs):
        page.locator(_MARKS).first.dispatch_event("click")
        page.keyboard.press("Backspace")
        update = page.get_by_role("button", name="submit").filter(has_text="Update")
        saves.append(stopwatch.time_saving(page, "/api/annotations/", update.click))
        page.wait_for_timeout(2000)
    (stored,) = context.request.get(f"/api/tasks/{imported['task_ids'][0]}/annotations/").json()
    if sum(region["type"] == "labels" for region in stored["result"]) != len(document.spans) - len(saves):
        raise RuntimeError("Label Studio did not store the edits that were timed.")
    page.close()
    return stopwatch.Timings(from_list, in_new_tab, saves)


def _regions(document: Document) -> list[dict[str, Any]]:
    spans = [
        {
            "id": span.id,
            "type": "labels",
            "from_name": "label",
            "to_name": "text",
            "value": {"start": start, "end": end, "text": document.text[start:end], "labels": [span.type]},
        }
        for span in document.spans
        for start, end in span.fragments
    ]
    links = [
        {"type": "relation", "from_id": link.source, "to_id": link.target, "direction": "right", "labels": [link.label]}
        for link in document.links
    ]
    return [*spans, *links]
