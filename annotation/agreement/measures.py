"""Cohen's kappa and F1 from counts that are pooled over documents."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

_RESAMPLES = 1000


@dataclass
class Tally:
    """One document's counts for one row of the agreement table."""

    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)
    shared: int = 0
    by_first: int = 0
    by_second: int = 0

    def count_items(self, first: Set, second: Set) -> "Tally":
        self.shared, self.by_first, self.by_second = len(first & second), len(first), len(second)
        return self


@dataclass(frozen=True)
class Measure:
    unit: str
    units: int
    kappa: float | None
    undefined_because: str | None
    interval: tuple[float, float] | None  # 95%, by resampling documents
    observed: float | None
    f1: float | None
    categories: list[str]
    confusion: list[list[int]]  # rows are the first annotator's categories


def measure(tallies: Sequence[Tally], unit: str) -> Measure:
    categories = sorted({category for tally in tallies for pair in +tally.confusion for category in pair})
    tables = np.array(
        [[tally.confusion[a, b] for a in categories for b in categories] for tally in tallies], dtype=np.int64
    ).reshape(len(tallies), len(categories), len(categories))
    pooled = tables.sum(axis=0)
    units = int(pooled.sum())
    marked = sum(tally.by_first + tally.by_second for tally in tallies)
    kappa = cohens_kappa(pooled)
    reason = f"Only one category occurs ({categories[0]})." if categories else "There is nothing to compare."
    return Measure(
        unit=unit,
        units=units,
        kappa=kappa,
        undefined_because=reason if kappa is None else None,
        interval=None if kappa is None else _bootstrap_interval(tables),
        observed=float(pooled.trace() / units) if units else None,
        f1=2 * sum(tally.shared for tally in tallies) / marked if marked else None,
        categories=categories,
        confusion=pooled.tolist(),
    )


def cohens_kappa(table: NDArray[np.int64]) -> float | None:
    """(observed - expected) / (1 - expected), with chance taken from each person's own shares (Cohen 1960).

    Computed in whole numbers, so that it is undefined exactly when only one category occurs.
    """
    total = int(table.sum())
    chance = sum(int(row) * int(column) for row, column in zip(table.sum(axis=1), table.sum(axis=0), strict=True))
    if total * total == chance:
        return None
    return (total * int(table.trace()) - chance) / (total * total - chance)


def _bootstrap_interval(tables: NDArray[np.int64]) -> tuple[float, float] | None:
    documents = len(tables)
    if documents < 2:
        return None
    weights = np.random.default_rng(0).multinomial(documents, np.full(documents, 1 / documents), _RESAMPLES)
    kappas = [kappa for table in np.tensordot(weights, tables, axes=1) if (kappa := cohens_kappa(table)) is not None]
    low, high = np.percentile(kappas, [2.5, 97.5])
    return float(low), float(high)
