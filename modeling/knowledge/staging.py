"""Fills a store from its sources. Rows are only appended, with the place reached, and sorted once at the end."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from annotation.errors import InputError
from modeling.knowledge.facts import Row, Source
from modeling.knowledge.manifest import SourceReport

Report = Callable[[str, int, int], None]

BATCH = 50_000  # events and triples between two commits
_PROBLEMS_KEPT = 20
_TABLES = """
    CREATE TABLE IF NOT EXISTS sources (digest TEXT PRIMARY KEY, report TEXT);
    CREATE TABLE IF NOT EXISTS triples (head INTEGER, relation INTEGER, tail INTEGER, weight REAL, origin TEXT);
    CREATE TABLE IF NOT EXISTS origins (origin TEXT PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS unsorted.events (key INTEGER, text, lemmas, roles, frequency REAL, origin);
"""
# Numbered from the most frequent, which is how searches break ties. An event keeps its origin if it has only one.
_SORTING = """
    BEGIN;
    CREATE TABLE main.events (number INTEGER PRIMARY KEY, key INTEGER, text TEXT, lemmas TEXT, roles TEXT, origin TEXT);
    INSERT INTO main.events
        SELECT NULL, key, min(text), min(lemmas), min(roles), iif(min(origin) = max(origin), min(origin), '')
        FROM unsorted.events GROUP BY key ORDER BY sum(frequency) DESC, key;
    CREATE INDEX main.events_by_key ON events (key);
    CREATE INDEX triples_by_head ON triples (head);
    CREATE INDEX triples_by_tail ON triples (tail);
    COMMIT;
"""


def silently(stage: str, done: int, total: int) -> None: ...


def fill_store(path: Path, sources: Sequence[Source], report: Report) -> list[SourceReport]:
    """Goes on where an earlier call stopped."""
    unsorted = path.with_name("unsorted.sqlite3")
    try:
        with closing(sqlite3.connect(path)) as database:
            database.execute("ATTACH ? AS unsorted", (str(unsorted),))
            database.executescript(_TABLES)
            reports = [_append(database, source, report) for source in sources]
            if not database.execute("SELECT 1 FROM main.sqlite_master WHERE name = 'events'").fetchone():
                with _reporting(database, lambda: report("Sorting events", 0, 0)):
                    database.executescript(_SORTING)
    except sqlite3.OperationalError as error:
        raise InputError(
            f"Cannot write the knowledge base: {error}. It needs room in its folder and for temporary files. "
            "A new attempt goes on from here."
        ) from error
    unsorted.unlink()
    return reports


def _append(database: sqlite3.Connection, source: Source, report: Report) -> SourceReport:
    saved = database.execute("SELECT report FROM sources WHERE digest = ?", (source.digest,)).fetchone()
    state = SourceReport.model_validate_json(saved[0]) if saved else SourceReport(name=source.name, kind=source.kind)
    state.name, rows = source.name, source.rows(state.rows)
    while not state.complete:
        report(f"Reading {source.name}", min(state.rows, source.size), source.size)
        batch = list(_batch_of(rows))
        state.complete = not batch
        _count(state, batch)
        with database:
            events, triples = (e for row in batch for e in row.events), (t for row in batch for t in row.triples)
            database.executemany("INSERT INTO unsorted.events VALUES (?, ?, ?, ?, ?, ?)", events)
            database.executemany("INSERT INTO triples VALUES (?, ?, ?, ?, ?)", triples)
            database.execute("REPLACE INTO sources VALUES (?, ?)", (source.digest, state.model_dump_json()))
            if state.complete:
                database.executemany("REPLACE INTO origins VALUES (?)", zip(source.origins))
    return state


def _batch_of(rows: Iterator[Row]) -> Iterator[Row]:
    size = 0
    for row in islice(rows, BATCH):
        yield row
        if (size := size + len(row.events) + len(row.triples)) >= BATCH:
            return


def _count(state: SourceReport, batch: list[Row]) -> None:
    problems = [row.problem for row in batch if row.problem]
    state.rows += len(batch)
    state.triples += sum(len(row.triples) for row in batch)
    state.left_out = dict(
        (Counter(state.left_out) + Counter(row.left_out for row in batch if row.left_out)).most_common()
    )
    state.problem_count += len(problems)
    state.problems = (state.problems + problems)[:_PROBLEMS_KEPT]


@contextmanager
def _reporting(database: sqlite3.Connection, report: Callable[[], None]) -> Iterator[None]:
    """Lets a cancellation or Ctrl-C end a long statement. SQLite swallows what its callback raises."""
    raised: list[BaseException] = []

    def check() -> bool:
        try:
            report()
        except BaseException as error:
            raised.append(error)
        return bool(raised)

    report()
    database.set_progress_handler(check, 5_000_000)
    try:
        yield
    except sqlite3.OperationalError:
        if raised:
            raise raised[0] from None
        raise
