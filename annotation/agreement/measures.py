"""Kappa, alpha and F1 from counts that are pooled over documents and over pairs of annotators."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import fmean

import numpy as np

_RESAMPLES = 1000

Confusion = Counter[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Matches:
    """How many items each of two people has, and how many of those the other has too."""

    first: int = 0
    second: int = 0
    first_found: int = 0
    second_found: int = 0

    def __add__(self, other: "Matches") -> "Matches":
        return Matches(
            self.first + other.first,
            self.second + other.second,
            self.first_found + other.first_found,
            self.second_found + other.second_found,
        )

    @property
    def f1(self) -> float | None:
        """The harmonic mean of the two shares; undefined where nobody has anything."""
        if not (self.first_found and self.second_found):
            return 0.0 if self.first or self.second else None
        weighted = self.first_found * self.second + self.second_found * self.first
        return 2 * self.first_found * self.second_found / weighted


@dataclass
class Tally:
    """The counts of one pair of annotators on one document, for one row of the agreement table."""

    confusion: Confusion = field(default_factory=Counter)
    labels: dict[str, Matches] = field(default_factory=dict)  # exact spans, or links as drawn
    relaxed: Matches = Matches()  # overlapping spans, or links after inference
    document: str = ""
    pair: tuple[str, str] = ("", "")

    @property
    def exact(self) -> Matches:
        return sum(self.labels.values(), Matches())


@dataclass(frozen=True)
class Measure:
    unit: str
    units: int
    kappa: float | None
    undefined_because: str | None
    interval: tuple[float, float] | None  # 95%, by resampling documents
    observed: float | None
    f1: float | None
    relaxed_f1: float | None
    mean_f1: float | None  # over the pairs of annotators, each counting the same
    categories: list[str]
    confusion: list[list[int]]  # rows are the categories of the first of each pair


def measure(tallies: Sequence[Tally], unit: str, with_interval: bool = True) -> Measure:
    by_pair = defaultdict(list)
    for tally in tallies:
        by_pair[tally.pair].append(tally)
    tables = [_pooled(tally.confusion for tally in theirs) for theirs in by_pair.values()]
    pooled = _pooled(tables)
    categories = sorted({category for cell in pooled for category in cell})
    units, kappa = pooled.total(), cohens_kappa(tables)
    exact = [sum((tally.exact for tally in theirs), Matches()) for theirs in by_pair.values()]
    scores = [matches.f1 for matches in exact if matches.f1 is not None]
    reason = f"Only one category occurs ({', '.join(categories)})." if categories else "There is nothing to compare."
    return Measure(
        unit=unit,
        units=units,
        kappa=kappa,
        undefined_because=reason if kappa is None else None,
        interval=_bootstrap_interval(list(by_pair.values()), categories)
        if with_interval and kappa is not None
        else None,
        observed=sum(pooled[category, category] for category in categories) / units if units else None,
        f1=sum(exact, Matches()).f1,
        relaxed_f1=sum((tally.relaxed for tally in tallies), Matches()).f1,
        mean_f1=fmean(scores) if scores else None,
        categories=categories,
        confusion=[[pooled[a, b] for b in categories] for a in categories],
    )


def _pooled(tables: Iterable[Confusion]) -> Confusion:
    total: Confusion = Counter()
    for table in tables:
        total.update(table)
    return +total


def cohens_kappa(tables: Iterable[Confusion]) -> float | None:
    """(observed - expected) / (units - expected), with chance taken from each person's own shares (Cohen 1960).

    With one table for each of several pairs, the three counts are summed over the pairs. So a pair weighs as much
    as it has annotated, and it does not matter who is first. Exact, to be undefined just when no table has two
    categories.
    """
    units, observed, expected = 0, 0, Fraction(0)
    for table in filter(None, tables):
        rows: Counter[str] = Counter()
        columns: Counter[str] = Counter()
        for (a, b), count in table.items():
            rows[a] += count
            columns[b] += count
            observed += count * (a == b)
        units += table.total()
        expected += Fraction(sum(rows[category] * columns[category] for category in rows), table.total())
    return None if units == expected else float((observed - expected) / (units - expected))


def krippendorffs_alpha(coincidences: Mapping[tuple[str, str], float]) -> float | None:
    """For nominal data: 1 - (n - 1) * sum(o[c, k]) / sum(n[c] * n[k]), both sums over c != k."""
    totals: dict[str, float] = defaultdict(float)
    for (category, _), count in coincidences.items():
        totals[category] += count
    expected = sum(totals[c] * totals[k] for c in totals for k in totals if c != k)
    observed = sum(count for (c, k), count in coincidences.items() if c != k)
    return 1 - (sum(totals.values()) - 1) * observed / expected if expected else None


def _bootstrap_interval(by_pair: list[list[Tally]], categories: list[str]) -> tuple[float, float] | None:
    names = sorted({tally.document for tallies in by_pair for tally in tallies})
    if len(names) < 2:
        return None
    document_at, category_at = ({name: at for at, name in enumerate(listed)} for listed in (names, categories))
    weights = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), _RESAMPLES)
    units, observed, expected = np.zeros((3, _RESAMPLES))
    for tallies in by_pair:
        counts = np.zeros((3, len(tallies), len(categories)))
        for at, tally in enumerate(tallies):
            for (a, b), count in (+tally.confusion).items():
                counts[0, at, category_at[a]] += count
                counts[1, at, category_at[b]] += count
                counts[2, at, category_at[a]] += count * (a == b)
        rows, columns, agreed = weights[:, [document_at[tally.document] for tally in tallies]] @ counts
        total = rows.sum(axis=1)
        units += total
        observed += agreed.sum(axis=1)
        expected += (rows / np.maximum(total, 1)[:, None] * columns).sum(axis=1)
    defined = units > expected
    low, high = np.percentile((observed - expected)[defined] / (units - expected)[defined], [2.5, 97.5])
    return float(low), float(high)
