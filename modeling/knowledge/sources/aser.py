"""Streams one of ASER's SQLite files, of version 1.0 or 2.x, and never writes to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path

from annotation.errors import InputError
from modeling.data.events import lemmatise
from modeling.knowledge.facts import MAX_EVENT_CHARACTERS, Row, StoredEvent, StoredTriple, as_roles, key_of
from modeling.knowledge.relations import RELATIONS

SQLITE_SIGNATURE = b"SQLite format 3\0"
_ENDS = {"ASER 1.0": ("event1_id", "event2_id"), "ASER 2": ("hid", "tid")}
_EVENT_TEXTS = ("_id", "words", "skeleton_words", "pattern", "verbs")
_PREPOSITIONS = ("x", "p")


class AserFile:
    origins = ()

    def __init__(self, path: Path, name: str, digest: str) -> None:
        self._path, self.name, self.digest = path, name, digest
        with self._opened() as database:
            self._require_columns(database, "Eventualities", (*_EVENT_TEXTS, "frequency"))
            self.kind = "ASER 1.0" if "event1_id" in _columns(database, "Relations") else "ASER 2"
            self._require_columns(database, "Relations", (*_ENDS[self.kind], *RELATIONS))
            self._events, relations = (
                database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
                for table in ("Eventualities", "Relations")
            )
        self.size = self._events + relations

    def rows(self, start: int) -> Iterator[Row]:
        with self._opened() as database:
            events = _select(database, "Eventualities", _EVENT_TEXTS, ("frequency",), start)
            for identity, words, skeleton, pattern, verbs, frequency in events:
                if len(words) > MAX_EVENT_CHARACTERS or not (lemmas := lemmatise(words)):
                    yield Row(left_out="events that are empty or too long")
                else:
                    roles = roles_of(pattern, skeleton, verbs)
                    yield Row([StoredEvent(self._key(identity), words, lemmas, roles, frequency)])
            relations = _select(database, "Relations", _ENDS[self.kind], RELATIONS, max(0, start - self._events))
            for head, tail, *weights in relations:
                head, tail = self._key(head), self._key(tail)
                yield Row(
                    triples=[StoredTriple(head, n, tail, weight) for n, weight in enumerate(weights) if weight > 0]
                )

    def _key(self, identity: str) -> int:
        return key_of(self.digest + identity)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(f"{self._path.resolve().as_uri()}?mode=ro", uri=True)) as database:
                database.execute("PRAGMA trusted_schema = OFF")
                yield database
        except sqlite3.DatabaseError as error:
            raise InputError(f"{self.name} cannot be read: {error}. Was it downloaded in full?") from error

    def _require_columns(self, database: sqlite3.Connection, table: str, wanted: tuple[str, ...]) -> None:
        if not (present := _columns(database, table)):
            raise InputError(f"{self.name} is a SQLite file, but not ASER's: it has no table {table}.")
        if missing := [column for column in wanted if column.casefold() not in present]:
            raise InputError(f"{self.name} is not laid out as ASER 1.0 or 2: {table} lacks {', '.join(missing)}.")


def _columns(database: sqlite3.Connection, table: str) -> set[str]:
    """Of a real table: a view could go on for ever."""
    query = "SELECT c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name LIKE ?"
    return {name.casefold() for (name,) in database.execute(query, (table,))}


def _select(
    database: sqlite3.Connection, table: str, texts: tuple[str, ...], numbers: tuple[str, ...], start: int
) -> sqlite3.Cursor:
    columns = [f"CAST(coalesce({name}, '') AS TEXT)" for name in texts]
    columns += [f"CAST(coalesce({name}, 0) AS REAL)" for name in numbers]
    return database.execute(f"SELECT {', '.join(columns)} FROM {table} NOT INDEXED LIMIT -1 OFFSET ?", (start,))


def roles_of(pattern: str, skeleton: str, verbs: str) -> str:
    """Pairs a pattern such as s-v-o-X-o with the skeleton's words. Where they do not fit, the roles are unknown."""
    slots, words = pattern.casefold().split("-"), skeleton.split()
    # A preposition is in the skeleton of some versions and not of others.
    if len(words) == len(slots):
        words = [word for slot, word in zip(slots, words, strict=True) if slot not in _PREPOSITIONS]
    filled = [(before, slot) for before, slot in pairwise(["", *slots]) if slot not in _PREPOSITIONS]
    if len(words) != len(filled):
        return ""
    verb, subject, direct, indirect = parts = [list[str]() for _ in range(4)]
    for (before, slot), word in zip(filled, words, strict=True):
        lemma = lemmatise(word)
        if slot in ("v", "be"):
            # The skeleton is in the sentence's order, so a question or an inversion does not follow the pattern.
            if word not in verbs.split():
                return ""
            verb.append(lemma)
        elif slot in ("s", "spass"):
            subject.append(lemma)
        elif slot == "a":
            # "be tired" is a verb to some extractors, and a verb with an object to others.
            verb.append(lemma)
            direct.append(lemma)
        elif slot == "o" and before in _PREPOSITIONS:
            indirect.append(lemma)
        elif slot == "o":
            # In "give me a book", the first object is the indirect one.
            if before == "o":
                indirect += direct
                direct.clear()
            direct.append(lemma)
    return as_roles([" ".join(part) for part in parts]) if verb else ""
