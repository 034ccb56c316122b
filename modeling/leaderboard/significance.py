"""Whether two models differ by more than the choice of documents explains."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import permutation_test

_PERMUTATIONS = 9999


def paired_p(documents: Sequence[str], differences: Sequence[float]) -> float:
    """Two-sided, by swapping the two models' results on whole documents. Exact up to 13 documents."""
    totals = np.bincount(np.unique(documents, return_inverse=True)[1], weights=differences)
    if len(totals) < 2:
        return 1.0
    result = permutation_test(
        (totals,), np.sum, permutation_type="samples", vectorized=True, n_resamples=_PERMUTATIONS, batch=500, rng=0
    )
    return float(result.pvalue)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them stays below the level (Holm 1979)."""
    order = np.argsort(p_values)
    adjusted = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted[order.argsort()].tolist()
