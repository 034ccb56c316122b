"""Times agreement on NarrativeTime's two copies, and on ten times as many documents: the command, then the page.

DOCSEP_CORPORA=FOLDER .venv/bin/python -m benchmarks.agreement
"""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from annotation.formats.reading import read_paths

COPIES = ("a1", "a2")
SCALES = (1, 10)


def time_command(corpus: Path, scratch: Path, scale: int) -> tuple[float, dict]:
    folders = [scratch / str(scale) / copy for copy in COPIES]
    for folder in folders:
        folder.mkdir(parents=True)
        for path in (corpus / folder.name).glob("*.tml"):
            for number in range(scale):
                shutil.copy(path, folder / f"{number}-{path.name}")
    started = time.monotonic()
    command: list[str | Path] = [Path(sys.executable).with_name("docsep"), "agreement", *folders, "--json"]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    return time.monotonic() - started, json.loads(output)["overall"]["temporal"]


def time_page(corpus: Path, scale: int) -> list[float]:
    """The page's request: first with nothing remembered, then again."""
    from django.test import Client

    from docsep_app.models import User
    from docsep_app.services.projects import create_project
    from docsep_app.services.uploaded_work import import_document

    admin = User.objects.get_or_create(username="admin")[0]
    project = create_project(admin, f"Scale {scale}").project
    for copy in COPIES:
        annotator = User.objects.get_or_create(username=copy)[0]
        for document in read_paths([corpus / copy]).documents:
            for number in range(scale):
                import_document(project, admin, replace(document, name=f"{number}-{document.name}"), annotator)
    client, seconds = Client(SERVER_NAME="localhost"), []
    client.force_login(admin)
    for _ in range(2):
        started = time.monotonic()
        assert client.get(f"/api/projects/{project.pk}/agreement/").json()["report"]["pairs"]
        seconds.append(time.monotonic() - started)
    return seconds


def main() -> None:
    if "DOCSEP_CORPORA" not in os.environ:
        sys.exit(__doc__)
    corpus = Path(os.environ["DOCSEP_CORPORA"]) / "narrativetime"
    with TemporaryDirectory() as scratch:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DOCSEP_HOME=f"{scratch}/home", DJANGO_SETTINGS_MODULE="docsep_app.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        print("| Scale | Pairs of events | Kappa | Command, s | Page, s | Page again, s |")
        for scale in SCALES:
            (seconds, row), (first, again) = time_command(corpus, Path(scratch), scale), time_page(corpus, scale)
            print(f"| {scale} | {row['units']:,} | {row['kappa']:.3f} | {seconds:.2f} | {first:.2f} | {again:.2f} |")


if __name__ == "__main__":
    main()
