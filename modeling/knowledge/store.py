"""A knowledge base's events and triples, in SQLite. A search engine holds only their words and numbers."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from modeling.knowledge.engines.interface import IndexedEvent
from modeling.knowledge.facts import Triple
from modeling.knowledge.relations import RELATIONS

STORE_FILE = "store.sqlite3"
_DRAWS_PER_TRIPLE = 50
# Most of ASER's edges are only Co_Occurrence, which says the least.
_TRIPLES_ABOUT = f"""
    SELECT head, relation, tail FROM triples
    WHERE (head = :event OR tail = :event) AND (origin = '' OR origin != :origin)
    GROUP BY head, relation, tail
    ORDER BY relation = {RELATIONS.index("Co_Occurrence")}, sum(weight) DESC, head != :event, relation, head, tail
"""


class KnownEvent(NamedTuple):
    key: int
    text: str
    lemmas: str
    roles: str


class Store:
    def __init__(self, folder: Path) -> None:
        self._database = sqlite3.connect(f"{(folder / STORE_FILE).resolve().as_uri()}?mode=ro", uri=True)
        self.size, self._triple_count = (
            self._database.execute(f"SELECT coalesce(max(rowid), 0) FROM {table}").fetchone()[0]
            for table in ("events", "triples")
        )
        self.origins = {origin for (origin,) in self._database.execute("SELECT origin FROM origins")}

    def close(self) -> None:
        self._database.close()

    def to_index(self, done: int, limit: int) -> Iterator[IndexedEvent]:
        query = "SELECT number, lemmas, origin FROM events WHERE number > ? ORDER BY number LIMIT ?"
        return map(IndexedEvent._make, self._database.execute(query, (done, limit)))

    def events(self, numbers: Sequence[int]) -> list[KnownEvent]:
        places = ", ".join("?" * len(numbers))
        query = f"SELECT number, key, text, lemmas, roles FROM events WHERE number IN ({places})"
        found = {row[0]: KnownEvent._make(row[1:]) for row in self._database.execute(query, numbers)}
        return [found[number] for number in numbers]

    def triples_about(self, event: int, excluded_origin: str, limit: int) -> list[Triple]:
        """The weightiest in which it is the head or the tail."""
        rows = self._database.execute(_TRIPLES_ABOUT, {"event": event, "origin": excluded_origin})
        return list(islice(self._in_words(rows), limit))

    def random_triples(self, random: Random, excluded_origin: str, number: int) -> list[Triple]:
        query = "SELECT head, relation, tail FROM triples WHERE rowid = ? AND (origin = '' OR origin != ?)"
        draws = (random.randint(1, self._triple_count) for _ in range(number * _DRAWS_PER_TRIPLE))
        rows = (row for draw in draws for row in self._database.execute(query, (draw, excluded_origin)))
        return list(islice(self._in_words(rows), number))

    def _in_words(self, rows: Iterable[tuple[int, int, int]]) -> Iterator[Triple]:
        """A filtered copy of ASER can hold edges to events that it dropped."""
        query = "SELECT head.text, tail.text FROM events head, events tail WHERE head.key = ? AND tail.key = ?"
        for head, relation, tail in rows:
            if texts := self._database.execute(query, (head, tail)).fetchone():
                yield Triple(texts[0], RELATIONS[relation], texts[1])
