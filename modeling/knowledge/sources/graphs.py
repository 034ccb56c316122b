"""A dataset's training graphs as a source of knowledge."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

from annotation.meanings import Meaning
from annotation.questions.publishing import BY_MEANING
from modeling.data.dataset import Text, TrainingData
from modeling.data.events import Event, head_words
from modeling.data.parsing import EventReader
from modeling.knowledge.facts import Row, StoredEvent, StoredTriple, as_roles, key_of
from modeling.knowledge.relations import RELATIONS

_RELATION_OF = {
    Meaning.BEFORE: "Precedence",
    Meaning.MEETS: "Precedence",
    Meaning.CONTAINS: "Synchronous",
    Meaning.EQUAL: "Synchronous",
    Meaning.OVERLAP: "Synchronous",
    Meaning.CAUSES: "Result",
    Meaning.CONDITIONS: "Condition",
}
Edge = tuple[int, int, int]  # head, relation, tail


class Graph(NamedTuple):
    origin: str
    events: list[Event]
    edges: list[Edge]


class TrainingGraphs:
    name, kind = "training graphs", "graphs"

    def __init__(self, graphs: Iterable[Graph]) -> None:
        self._graphs = sorted(graphs)
        self.origins = sorted({graph.origin for graph in self._graphs})
        self.size = len(self._graphs)
        digest = hashlib.sha256()
        for line in self._lines():
            digest.update(line.encode())
        self.digest = digest.hexdigest()

    @classmethod
    def of(cls, data: TrainingData, reader: EventReader) -> Self:
        return cls(Graph(text.fingerprint, reader.events(text), sorted(edges)) for text, edges in _edges(data))

    def rows(self, start: int) -> Iterator[Row]:
        """A link weighs more the closer its events lie: in a closed graph, most links join unrelated events."""
        for origin, events, edges in self._graphs[start:]:
            stored = [_stored(event, origin) for event in events]
            weights: dict[Edge, float] = {}
            for head, relation, tail in edges:
                if stored[head].lemmas and stored[tail].lemmas:
                    edge = stored[head].key, relation, stored[tail].key
                    weights[edge] = max(weights.get(edge, 0), 1 / abs(head - tail))
            linked = {key for head, _, tail in weights for key in (head, tail)}
            triples = [StoredTriple(*edge, weight, origin) for edge, weight in weights.items()]
            yield Row([event for event in stored if event.key in linked], triples)

    def save(self, path: Path) -> None:
        """As plain text, which outlives any index format."""
        with path.open("w", encoding="utf-8") as file:
            file.writelines(self._lines())

    @classmethod
    def load(cls, path: Path) -> Self:
        with path.open(encoding="utf-8") as file:
            return cls(
                Graph(origin, [Event(*parts) for parts in events], [(h, r, t) for h, r, t in edges])
                for origin, events, edges in map(json.loads, file)
            )

    def _lines(self) -> Iterator[str]:
        return (f"{json.dumps(graph, separators=(',', ':'))}\n" for graph in self._graphs)


def _stored(event: Event, origin: str) -> StoredEvent:
    lemmas, roles = " ".join(event.lemmas()), as_roles(head_words(event))
    return StoredEvent(key_of(f"{lemmas}|{roles}"), lemmas, lemmas, roles, origin=origin)


def _edges(data: TrainingData) -> Iterator[tuple[Text, set[Edge]]]:
    if not data.has_documents:
        for example in data.train:
            chain = (*example.prompt.context, example.prompt.options[example.answer])
            yield example.prompt.text, {(a, RELATIONS.index("Precedence"), b) for a, b in pairwise(chain)}
        return
    for text, gold in data.gold().items():
        index, edges = {mention.id: number for number, mention in enumerate(text.events)}, set()
        for source, meaning, target in map(BY_MEANING.forward, gold.links):
            if meaning in _RELATION_OF and source in index and target in index and source != target:
                # ASER reads "head if tail".
                head, tail = (target, source) if meaning is Meaning.CONDITIONS else (source, target)
                edges.add((index[head], RELATIONS.index(_RELATION_OF[meaning]), index[tail]))
        yield text, edges
