"""The best events by BM25, exactly as one OR of all the words gives them, in under half the time.

Events are so short that very many score alike, and tantivy then reads nearly every event with a common word. It is
quick at intersections. So events are asked for by the two rarest query words that they hold, or their only one, and a
group is skipped when even its best possible score is too low (as in MaxScore).
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, cast

import tantivy
from tantivy import Occur

from modeling.knowledge.engines.interface import Hit, Query

_MOST_WORDS_IN_PAIRS = 12
_ROUNDING = 1e-4
_K1_PLUS_ONE = 2.2  # a constant factor that Lucene leaves out

Clauses = list[tuple[Occur, tantivy.Query]]


class _Word(NamedTuple):
    events: int
    best_score: float
    query: tantivy.Query


class Ranker:
    def __init__(self, index: tantivy.Index) -> None:
        self._schema, self._searcher = index.schema, index.searcher()
        self._word = lru_cache(maxsize=100_000)(self._look_up)

    def hits(self, query: Query, limit: int) -> list[Hit]:
        words = sorted((word for word in map(self._word, query.words) if word.events), key=lambda word: word.events)
        barred = [(Occur.MustNot, self._term("origin", query.excluded_origin))] if query.excluded_origin else []
        # An event can be in a later group too, where it scores less, as its rarest word does not count there.
        found: dict[tuple[int, int], tuple[float, tantivy.DocAddress]] = {}
        needed = 0.0
        for reach, clauses in _groups(words):
            if reach + _ROUNDING >= needed:
                group = clauses[0][1] if len(clauses + barred) == 1 else tantivy.Query.boolean_query(clauses + barred)
                for score, address in self._searcher.search(group, limit, count=False).hits:
                    if score >= needed:
                        found.setdefault((address.segment_ord, address.doc), (score, address))
                if len(found) >= limit:
                    needed = sorted(score for score, _ in found.values())[-limit]
        best = [(score, address) for score, address in found.values() if score >= needed]
        numbers = cast(list[int], self._searcher.fast_field_values("number", [address for _, address in best]))
        ranked = sorted((-score, number) for (score, _), number in zip(best, numbers, strict=True))
        return [Hit(number, -score / _K1_PLUS_ONE) for score, number in ranked[:limit]]

    def _look_up(self, word: str) -> _Word:
        query = self._term("words", word)
        best = self._searcher.search(query, 1, count=False).hits
        return _Word(self._searcher.doc_freq("words", word), best[0][0] if best else 0, query)

    def _term(self, field: str, word: str) -> tantivy.Query:
        return tantivy.Query.term_query(self._schema, field, word, index_option="freq")


def _groups(words: list[_Word]) -> Iterator[tuple[float, Clauses]]:
    """Each with the best score that an event in it can have. `words` begin with the rarest."""
    optional = [(Occur.Should, word.query) for word in words]
    from_here_on = list(accumulate(word.best_score for word in reversed(words)))[::-1]
    if len(words) > _MOST_WORDS_IN_PAIRS:
        yield from_here_on[0], optional
        return
    for first, word in enumerate(words):
        for second in range(first + 1, len(words)):
            both = [(Occur.Must, word.query), (Occur.Must, words[second].query)]
            yield word.best_score + from_here_on[second], both + optional[second + 1 :]
        yield word.best_score, [(Occur.Must, word.query)]
