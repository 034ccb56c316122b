"""An index on an OpenSearch or Elasticsearch server. The mappings and queries are the same for both."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from modeling.knowledge.engines import clients
from modeling.knowledge.engines.clients import Client, ServerError
from modeling.knowledge.engines.interface import Hit, IndexedEvent, Query

BATCH = 10_000
_QUERIES_PER_REQUEST = 200
_BUSY, _MISSING = 429, 404
_DEFINITION = {
    # With one shard, BM25 has the same statistics as in the embedded index.
    "settings": {"number_of_shards": 1, "auto_expand_replicas": "0-1", "refresh_interval": -1},
    "mappings": {
        "properties": {
            "words": {"type": "text", "analyzer": "whitespace", "index_options": "freqs"},
            "origin": {"type": "keyword"},
            "number": {"type": "integer"},
        }
    },
}
Reply = TypeVar("Reply")


class ServerEngine:
    def __init__(self, url: str, index: str) -> None:
        self._client, self._index = Client(url), index
        self._api, self.name = self._client.api, self._client.product

    def size(self) -> int:
        return self._patiently(lambda: self._api.count(index=self._index))["count"]

    def prepare(self) -> int:
        """Batches are sent one after another, so only the last can be incomplete. Sending it again does no harm."""
        if not self._exists():
            self._patiently(lambda: self._api.indices.create(index=self._index, body=_DEFINITION))
        self.finish()
        return self.size() // BATCH * BATCH

    def batch_size(self, done: int) -> int:
        return BATCH

    def add(self, events: Iterable[IndexedEvent]) -> None:
        # A bulk request would create a missing index anew, with the wrong mapping.
        if not self._exists():
            raise self._client.refusal(_MISSING, "index_not_found_exception")
        actions = (
            {"_index": self._index, "_id": number, "number": number, "words": lemmas, "origin": origin}
            for number, lemmas, origin in events
        )
        with self._client.explaining():
            for refused in self._client.refused_in_bulk(actions, BATCH):
                raise self._client.refusal(refused["status"], refused.get("error"))

    def finish(self) -> None:
        self._patiently(lambda: self._api.indices.refresh(index=self._index))

    def search(self, queries: Sequence[Query], limit: int) -> list[list[Hit]]:
        parts = (queries[at : at + _QUERIES_PER_REQUEST] for at in range(0, len(queries), _QUERIES_PER_REQUEST))
        return [hits for part in parts for hits in self._search_together(part, limit)]

    def drop(self) -> None:
        if self._exists():
            self._patiently(lambda: self._api.indices.delete(index=self._index))

    def close(self) -> None:
        self._api.close()

    def _exists(self) -> bool:
        return bool(self._patiently(lambda: self._api.indices.exists(index=self._index)))

    def _search_together(self, queries: Sequence[Query], limit: int) -> list[list[Hit]]:
        lines = [line for query in queries for line in ({}, _request(query, limit))]

        def ask() -> list[list[Hit]]:
            return [self._hits(reply) for reply in self._api.msearch(index=self._index, body=lines)["responses"]]

        return self._patiently(ask)

    def _hits(self, reply: dict[str, Any]) -> list[Hit]:
        """A search can fail, or be cut short, within a reply of 200. That must not pass for having found nothing."""
        if "error" in reply:
            raise self._client.refusal(reply.get("status"), reply["error"])
        if reply["timed_out"] or reply["_shards"]["failed"]:
            raise self._client.refusal(200, "with only a part of the results")
        return [Hit(number=hit["sort"][1], bm25=hit["sort"][0]) for hit in reply["hits"].get("hits", [])]

    def _patiently(self, request: Callable[[], Reply], attempt: int = 0) -> Reply:
        try:
            with self._client.explaining():
                return request()
        except ServerError as error:
            if error.status != _BUSY or attempt == clients.RETRIES:
                raise
        time.sleep(clients.FIRST_WAIT_SECONDS * 2**attempt)
        return self._patiently(request, attempt + 1)


def _request(query: Query, limit: int) -> dict[str, Any]:
    clauses: dict[str, Any] = {"should": [{"term": {"words": word}} for word in query.words], "minimum_should_match": 1}
    if query.excluded_origin:
        clauses["must_not"] = [{"term": {"origin": query.excluded_origin}}]
    return {
        "query": {"bool": clauses} if query.words else {"match_none": {}},
        "size": limit,
        "sort": ["_score", "number"],
        "stored_fields": "_none_",
        "track_total_hits": False,
    }
