"""Counts how several people's annotations of one document agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from annotation.agreement.measures import Confusion, Matches, Tally
from annotation.agreement.rows import LINK_ROWS, Row
from annotation.agreement.units import MARKED, NO_LINK, NOT_MARKED, Pair, Place, Reading, Units
from annotation.documents import Document, Span
from annotation.matching import match_spans
from annotation.meanings import MeaningTable

Coincidences = dict[tuple[str, str], float]


@dataclass(frozen=True)
class DocumentTallies:
    annotators: list[str]
    tallies: dict[Row, list[Tally]]  # one for each pair of annotators
    coincidences: dict[Row, Coincidences]


def tally_document(work: Mapping[str, Document], meanings: MeaningTable, rows: Sequence[Row]) -> DocumentTallies:
    """All of the documents must have the same text."""
    units, name = Units(work, meanings), next(iter(work.values())).name
    result = DocumentTallies(list(work), {}, {})
    for row in rows:
        counter = _Links(units, row) if row in LINK_ROWS else _Spans(units, row)
        result.tallies[row] = [
            Tally(counter.confusion(*pair), *counter.matches(*pair), name, pair) for pair in combinations(work, 2)
        ]
        result.coincidences[row] = _coincidences(counter.ratings())
    return result


Ratings = Counter[tuple[str, ...]]  # how many units got these categories, one from each person who rated them


def _coincidences(ratings: Ratings) -> Coincidences:
    """Krippendorff's matrix: each ordered pair of a unit's m ratings counts 1 / (m - 1)."""
    matrix: Coincidences = defaultdict(float)
    for categories, count in ratings.items():
        for a, b in combinations(categories, 2):
            matrix[a, b] += count / (len(categories) - 1)
            matrix[b, a] += count / (len(categories) - 1)
    return dict(matrix)


def _by_label(first: Iterable[str], second: Iterable[str], shared: Iterable[str]) -> dict[str, Matches]:
    a, b, both = Counter(first), Counter(second), Counter(shared)
    return {str(label): Matches(a[label], b[label], both[label], both[label]) for label in a | b}


class _Spans:
    def __init__(self, units: Units, row: Row) -> None:
        self._spans = {name: reading.spans(row) for name, reading in units.readings.items()}
        self._tokens = 0 if row is Row.SPANS else len(units.token_edges[0])
        self._marked = {
            name: units.tokens_of(spans.values()) if self._tokens else set() for name, spans in self._spans.items()
        }

    def ratings(self, *names: str) -> Ratings:
        marked = [self._marked[name] for name in names or self._marked]
        tokens = set().union(*marked)
        ratings = Counter(tuple(MARKED if token in theirs else NOT_MARKED for theirs in marked) for token in tokens)
        return ratings + Counter({(NOT_MARKED,) * len(marked): self._tokens - len(tokens)})

    def confusion(self, first: str, second: str) -> Confusion:
        return Counter({(a, b): count for (a, b), count in self.ratings(first, second).items()})

    def matches(self, first: str, second: str) -> tuple[dict[str, Matches], Matches]:
        a, b = self._spans[first], self._spans[second]
        labels = _by_label(*([label for _, label in keys] for keys in (a, b, a.keys() & b.keys())))
        rest: dict[str, tuple[list[Span], list[Span]]] = defaultdict(lambda: ([], []))
        for side, (mine, theirs) in enumerate(((a, b), (b, a))):
            for key in mine.keys() - theirs.keys():
                rest[key[1]][side].append(mine[key])
        near = len(a.keys() & b.keys()) + sum(len(match_spans(*sides)) for sides in rest.values())
        return labels, Matches(len(a), len(b), near, near)


class _Links:
    def __init__(self, units: Units, row: Row) -> None:
        self._units, self._row = units, row
        self._categories = {name: reading.categories(row) for name, reading in units.readings.items()}

    def ratings(self, *names: str) -> Ratings:
        """A pair is rated by those who marked both of its spans."""
        names = names or tuple(self._categories)
        people = [(self._units.readings[name].places, self._categories[name]) for name in names]
        linked: set[Pair] = set().union(*(categories for _, categories in people))
        ratings = Counter(
            tuple([theirs.get((a, b), NO_LINK) for places, theirs in people if a in places and b in places])
            for a, b in linked
        )
        unlinked = self._pairs_by_raters([places for places, _ in people])
        for categories, count in ratings.items():
            unlinked[len(categories)] -= count
        return ratings + Counter({(NO_LINK,) * raters: count for raters, count in unlinked.items()})

    def _pairs_by_raters(self, marked: list[set[Place]]) -> Counter[int]:
        """Counted by who marked what, since most pairs have no link and there are too many to list."""
        groups: dict[frozenset[int], set[Place]] = defaultdict(set)
        for place in set().union(*marked):
            groups[frozenset(person for person, theirs in enumerate(marked) if place in theirs)].add(place)
        within = {people: self._units.count_pairs(self._row, places) for people, places in groups.items()}
        counts: Counter[int] = Counter()
        for people, pairs in within.items():
            counts[len(people)] += pairs
        for a, b in combinations(groups, 2):
            counts[len(a & b)] += self._units.count_pairs(self._row, groups[a] | groups[b]) - within[a] - within[b]
        return counts

    def confusion(self, first: str, second: str) -> Confusion:
        return Counter({(cell[0], cell[1]): n for cell, n in self.ratings(first, second).items() if len(cell) == 2})

    def matches(self, first: str, second: str) -> tuple[dict[str, Matches], Matches]:
        one, other = self._units.readings[first], self._units.readings[second]
        a, b = one.links[self._row], other.links[self._row]
        labels = _by_label(*([meaning for _, meaning, _ in links] for links in (a, b, a & b)))
        return labels, Matches(len(a), len(b), self._found(one, other), self._found(other, one))

    def _found(self, mine: Reading, theirs: Reading) -> int:
        drawn = theirs.links[self._row]
        return sum(link in drawn or theirs.inference.entails(*link) for link in mine.links[self._row])
