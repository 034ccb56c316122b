"""Finds an event's knowledge: search, re-rank, then take the best event's triples (section 4.2 of the paper)."""

import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from annotation.errors import InputError
from modeling.data.events import Event, head_words
from modeling.knowledge.engines.choosing import open_engine
from modeling.knowledge.engines.interface import Query
from modeling.knowledge.facts import Triple
from modeling.knowledge.manifest import read_manifest
from modeling.knowledge.store import KnownEvent, Store

CANDIDATES = 10
POINTS = {"verb": 4, "subject": 2, "object": 2, "indirect": 2}
THRESHOLD = 4
_MAX_QUERY_WORDS = 100


class Wanted(NamedTuple):
    event: Event
    origin: str = ""  # the fingerprint of its document, from which nothing is retrieved


class Candidate(NamedTuple):
    event: KnownEvent
    bm25: float
    equal_parts: tuple[str, ...]
    score: int


class Retrieved(NamedTuple):
    candidates: list[Candidate]  # re-ranked
    chosen: Candidate | None
    triples: list[Triple]


def equal_parts(heads: Event, stored: KnownEvent) -> tuple[str, ...]:
    """Where the roles of its words are unknown, a part is equal if its head word occurs anywhere in the event."""
    roles = stored.roles.split("|") if stored.roles else [stored.lemmas] * len(POINTS)
    return tuple(part for part, head, words in zip(POINTS, heads, roles, strict=True) if head in words.split())


class KnowledgeBase:
    """Opening it checks that the whole index is there, so a lost one never passes for a lack of knowledge."""

    def __init__(self, folder: Path, url: str = "") -> None:
        self.manifest = read_manifest(folder)
        with ExitStack() as opened:
            try:
                self.store = Store(folder / self.manifest.folder)
            except sqlite3.DatabaseError as error:
                raise InputError(f"{folder} is damaged ({error}). Import its files into a new folder.") from error
            opened.callback(self.store.close)
            self._engine = open_engine(folder / self.manifest.folder, url)
            opened.callback(self._engine.close)
            if (size := self._engine.size()) != self.manifest.events:
                raise InputError(
                    f"{self._engine.name} holds {size:,} of {self.manifest.events:,} events. Import the files anew."
                )
            self.close = opened.pop_all().close
        # A few events, such as "he say", are chosen very often and have very many triples.
        self._triples_about = lru_cache(maxsize=100_000)(self.store.triples_about)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def retrieve(self, wanted: Sequence[Wanted], limit: int) -> list[Retrieved]:
        """With at most `limit` triples for each."""
        queries = [
            Query(
                tuple(dict.fromkeys(event.lemmas()))[:_MAX_QUERY_WORDS], origin if origin in self.store.origins else ""
            )
            for event, origin in wanted
        ]
        results = []
        for (event, _), query, hits in zip(wanted, queries, self._engine.search(queries, CANDIDATES), strict=True):
            heads, candidates = head_words(event), []
            for hit, stored in zip(hits, self.store.events([hit.number for hit in hits]), strict=True):
                parts = equal_parts(heads, stored)
                candidates.append(Candidate(stored, hit.bm25, parts, sum(POINTS[part] for part in parts)))
            candidates.sort(key=lambda candidate: -candidate.score)
            results.append(self._choose(candidates, query.excluded_origin, limit))
        return results

    def _choose(self, candidates: list[Candidate], excluded_origin: str, limit: int) -> Retrieved:
        """Of the equally best, the first that has triples: many of ASER's events have none."""
        best = [found for found in candidates if found.score == candidates[0].score >= THRESHOLD]
        for candidate in best:
            if triples := self._triples_about(candidate.event.key, excluded_origin, limit):
                return Retrieved(candidates, candidate, triples)
        return Retrieved(candidates, best[0] if best else None, [])
