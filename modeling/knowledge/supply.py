"""The knowledge of one run: where it comes from, and what each event has retrieved so far."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Self

from annotation.errors import InputError
from modeling.data.dataset import Text
from modeling.data.events import Event
from modeling.knowledge import cache
from modeling.knowledge.facts import Triple
from modeling.knowledge.indexing import build_knowledge
from modeling.knowledge.retrieval import KnowledgeBase, Wanted
from modeling.knowledge.settings import RetrievalSettings
from modeling.knowledge.sources.graphs import TrainingGraphs
from modeling.knowledge.staging import Report, silently

_RETRIEVED_FILE, _GRAPHS_FILE = "retrieved.json", "graphs.jsonl"
_EVENTS_PER_REPORT = 2000


class Supply(ABC):
    """One knowledge base, which is opened only for events that it has not been asked about."""

    def __init__(self, settings: RetrievalSettings, digest: str, origins: Iterable[str]) -> None:
        self._settings, self.digest, self.origins = settings, digest, set(origins)
        self._found: dict[Wanted, list[Triple]] = {}
        self._base: KnowledgeBase | None = None

    @abstractmethod
    def _open(self, report: Report) -> KnowledgeBase: ...

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    def triples(self, event: Event, text: Text) -> list[Triple]:
        """Of an event that has been fetched."""
        return self._found[self._wanted(event, text)]

    def fetch(self, events: Iterable[tuple[Event, Text]]) -> None:
        if missing := self._missing(events):
            self._found.update(zip(missing, self._retrieve(missing, silently), strict=True))

    def fetch_dataset(self, events: Iterable[tuple[Event, Text]], report: Report) -> None:
        missing, settings = self._missing(events), self._settings
        index = f"{self.digest} {settings.triples_per_event} {settings.random_triples}"
        results = cache.remembered(index, missing, partial(self._retrieve, missing, report))
        self._found.update(zip(missing, results, strict=True))

    def _wanted(self, event: Event, text: Text) -> Wanted:
        return Wanted(event, text.fingerprint if text.fingerprint in self.origins else "")

    def _missing(self, events: Iterable[tuple[Event, Text]]) -> list[Wanted]:
        return sorted(wanted for wanted in {self._wanted(*pair) for pair in events} if wanted not in self._found)

    def _retrieve(self, wanted: Sequence[Wanted], report: Report) -> list[list[Triple]]:
        results: list[list[Triple]] = []
        base = self._base = self._base or self._open(report)
        for start in range(0, len(wanted), _EVENTS_PER_REPORT):
            report("Retrieving knowledge", start, len(wanted))
            part = wanted[start : start + _EVENTS_PER_REPORT]
            for one, (_, _, triples) in zip(part, base.retrieve(part, self._settings.triples_per_event), strict=True):
                if self._settings.random_triples:
                    triples = base.store.random_triples(Random(repr(one.event)), one.origin, len(triples))
                results.append(triples)
        return results


class GraphSupply(Supply):
    """A run keeps the graphs themselves, and indexes them in its own process when it needs them."""

    def __init__(self, settings: RetrievalSettings, graphs: TrainingGraphs) -> None:
        super().__init__(settings, graphs.digest, graphs.origins)
        self._graphs = graphs

    def _open(self, report: Report) -> KnowledgeBase:
        # Open files outlive their folder, so a run that is killed leaves nothing behind.
        with TemporaryDirectory() as scratch:
            build_knowledge([self._graphs], Path(scratch), report=report)
            return KnowledgeBase(Path(scratch))

    def save(self, folder: Path) -> None:
        self._graphs.save(folder / _GRAPHS_FILE)

    @classmethod
    def load(cls, settings: RetrievalSettings, folder: Path) -> Self:
        return cls(settings, TrainingGraphs.load(folder / _GRAPHS_FILE))


class FolderSupply(Supply):
    """A knowledge base can be far too large to copy, so a run keeps what its dataset's events found there."""

    @classmethod
    def open(cls, settings: RetrievalSettings) -> Self:
        with KnowledgeBase(Path(settings.knowledge)) as base:
            return cls(settings, base.manifest.digest, base.store.origins)

    def _open(self, report: Report) -> KnowledgeBase:
        folder = Path(self._settings.knowledge)
        if not folder.exists():
            raise InputError(
                f"These events need the run's knowledge base, and {folder} is gone. Name its folder with --knowledge."
            )
        base = KnowledgeBase(folder)
        if base.manifest.digest != self.digest:
            base.close()
            raise InputError(f"{folder} holds other knowledge than the run was trained with.")
        return base

    def save(self, folder: Path) -> None:
        content = {"digest": self.digest, "origins": sorted(self.origins), "events": list(self._found)}
        content |= cache.encode(list(self._found.values()))
        (folder / _RETRIEVED_FILE).write_text(json.dumps(content), encoding="utf-8")

    @classmethod
    def load(cls, settings: RetrievalSettings, folder: Path) -> Self:
        content = json.loads((folder / _RETRIEVED_FILE).read_bytes())
        supply = cls(settings, content["digest"], content["origins"])
        wanted = (Wanted(Event(*parts), origin) for parts, origin in content["events"])
        supply._found.update(zip(wanted, cache.decode(content), strict=True))
        return supply
