"""The embedded search index over stored events."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import tantivy

from modeling.data.events import Event
from modeling.knowledge.triples import Evidence, Triple


class EventIndex:
    """BM25 over lemmatised events. It is saved as plain triples, which outlive any index format."""

    def __init__(self, evidence: Iterable[Evidence]) -> None:
        self._evidence = sorted(evidence)
        self._about: dict[Event, list[Evidence]] = {}
        for item in self._evidence:
            for event in dict.fromkeys((item.triple.head, item.triple.tail)):
                self._about.setdefault(event, []).append(item)
        self._events = list(self._about)

        builder = tantivy.SchemaBuilder()
        builder.add_text_field("words", tokenizer_name="whitespace")
        builder.add_text_field("only_source", tokenizer_name="raw")
        builder.add_integer_field("number", stored=True)
        self._schema = builder.build()
        index = tantivy.Index(self._schema)
        # One thread gives one order of documents, so equal scores always rank the same way.
        writer = index.writer(num_threads=1)
        for number, event in enumerate(self._events):
            sources = {item.source for item in self._about[event]}
            only_source = sources.pop() if len(sources) == 1 else ""
            writer.add_document(tantivy.Document(words=event.phrase, only_source=only_source, number=number))
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
        self._searcher = index.searcher()

    def __len__(self) -> int:
        return len(self._evidence)

    def search(self, lemmas: Event, excluded_source: str, limit: int) -> list[Event]:
        """Built from term queries, so that no word of an event is read as query syntax."""
        clauses = [(tantivy.Occur.Should, self._term("words", word)) for word in lemmas.phrase.split()]
        clauses.append((tantivy.Occur.MustNot, self._term("only_source", excluded_source)))
        hits = self._searcher.search(tantivy.Query.boolean_query(clauses), limit).hits
        return [self._events[self._searcher.doc(address)["number"][0]] for _, address in hits]

    def evidence_about(self, event: Event, excluded_source: str) -> list[Evidence]:
        return [item for item in self._about[event] if item.source != excluded_source]

    def save(self, path: Path) -> None:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{json.dumps([*item.triple, item.weight, item.source])}\n" for item in self._evidence)

    @classmethod
    def load(cls, path: Path) -> Self:
        with path.open(encoding="utf-8") as file:
            return cls(
                Evidence(Triple(Event(*head), relation, Event(*tail)), weight, source)
                for head, relation, tail, weight, source in map(json.loads, file)
            )

    def _term(self, field: str, word: str) -> tantivy.Query:
        return tantivy.Query.term_query(self._schema, field, word)
