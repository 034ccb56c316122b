"""What the drills share: a made-up campaign, the two databases, and the shape of a result."""

import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import psycopg
from pydantic import BaseModel

from tests.e2e.server import environment_for, run_command
from tests.services import Postgres

_WORD = "pays "
TEXT = _WORD * 2500


class Result(NamedTuple):
    title: str
    passed: bool
    seen: str


class Login(BaseModel):
    session: str
    work: int


class Campaign(BaseModel):
    project: int
    admin: Login
    annotators: list[Login]
    queries: dict[str, int] = {}

    @property
    def pages(self) -> dict[str, tuple[Login, list[str]]]:
        """Who opens each page, and the requests that it makes."""
        project, annotator = f"/api/projects/{self.project}", self.annotators[0]
        listing, imports = [f"{project}/", f"{project}/documents/", f"{project}/tasks/"], f"{project}/imports/"
        return {
            "list": (self.admin, [*listing, imports]),
            "annotator's list": (annotator, listing),
            "home": (annotator, ["/api/projects/", f"{project}/tasks/"]),
            "dashboard": (self.admin, [f"{project}/", imports, f"{project}/progress/"]),
            "editor": (annotator, [f"/api/work/{annotator.work}/"]),
        }


def marking(number: int) -> dict[str, Any]:
    """The change that marks that word as an event."""
    start = number % len(TEXT.split()) * len(_WORD)
    span = {"id": f"s{number}", "kind": "event", "type": "Event", "fragments": [[start, start + len(_WORD) - 1]]}
    return {"item": "span", "before": None, "after": span, "quote": _WORD.strip()}


def start_campaign(folder: Path, annotators: int, documents: int = 0, **environment: str) -> Campaign:
    command = [sys.executable, "-m", "benchmarks.drills.population", str(documents or 3 * annotators), str(annotators)]
    return Campaign.model_validate_json(subprocess.check_output(command, env=environment_for(folder, **environment)))


def databases() -> Iterator[tuple[str, Any]]:
    """Each one's name, and a function that makes an empty one and gives its settings."""
    yield "SQLite", dict
    with Postgres(durable=True) as postgres:
        yield "PostgreSQL", postgres.new_database


def is_sound(folder: Path, **environment: str) -> bool:
    return bool(run_command(folder, "doctor", **environment).returncode == 0)


def query(folder: Path, environment: dict[str, str], statement: str) -> list[Any]:
    url = environment.get("DATABASE_URL")
    connection: Any = psycopg.connect(url) if url else sqlite3.connect(folder / "home/docsep.sqlite3")
    with closing(connection):
        return list(connection.execute(statement))
