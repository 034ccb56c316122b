"""tantivy, in a folder and within this process."""

import math
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

import tantivy

from annotation.errors import InputError
from modeling.knowledge.engines.interface import Hit, IndexedEvent, Query
from modeling.knowledge.engines.ranking import Ranker

BATCH = 1_000_000
_WRITER_BYTES = 400_000_000  # so that a batch makes one segment
_QUERIES_PER_TASK = 100
_THREADS = min(4, os.cpu_count() or 1)  # more would only wait for Python's lock


class EmbeddedEngine:
    name = "tantivy"

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "tantivy"
        builder = tantivy.SchemaBuilder()
        builder.add_text_field("words", tokenizer_name="whitespace", index_option="freq")
        builder.add_text_field("origin", tokenizer_name="raw", index_option="basic")
        builder.add_integer_field("number", fast=True)
        self._schema = builder.build()

    @cached_property
    def _index(self) -> tantivy.Index:
        try:
            index = tantivy.Index.open(str(self._folder))
            index.config_reader(reload_policy="manual")
            return index
        except (ValueError, OSError) as error:
            raise InputError(
                f"The index in {self._folder} cannot be opened ({error}). Import its files anew."
            ) from error

    @cached_property
    def _ranker(self) -> Ranker:
        return Ranker(self._index)

    def size(self) -> int:
        self._index.reload()
        return self._index.searcher().num_docs

    def prepare(self) -> int:
        self._folder.mkdir(exist_ok=True)
        tantivy.Index(self._schema, str(self._folder), sort_by_field="number")
        return self.size()

    def batch_size(self, done: int) -> int:
        """tantivy breaks ties by segment, the largest first, so each batch is smaller than the one before."""
        return max(1, BATCH - math.ceil(done / BATCH))

    def add(self, events: Iterable[IndexedEvent]) -> None:
        writer = self._index.writer(_WRITER_BYTES, num_threads=1)
        try:
            for number, lemmas, origin in events:
                document = tantivy.Document()
                document.add_integer("number", number)
                document.add_text("words", lemmas)
                if origin:
                    document.add_text("origin", origin)
                writer.add_document(document)
            writer.commit()
        finally:
            writer.wait_merging_threads()

    def finish(self) -> None:
        self._index.reload()

    def search(self, queries: Sequence[Query], limit: int) -> list[list[Hit]]:
        ranker = self._ranker

        def answer(start: int) -> list[list[Hit]]:
            return [ranker.hits(query, limit) for query in queries[start : start + _QUERIES_PER_TASK]]

        with ThreadPoolExecutor(_THREADS) as threads:
            return [hits for part in threads.map(answer, range(0, len(queries), _QUERIES_PER_TASK)) for hits in part]

    def drop(self) -> None:
        """Everything is in the folder."""

    def close(self) -> None:
        for opened in ("_index", "_ranker"):
            self.__dict__.pop(opened, None)
