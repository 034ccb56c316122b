"""Finds texts that are the same, or nearly."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from networkx.utils import UnionFind
from sklearn.feature_extraction.text import HashingVectorizer

NEAR_COPY_SHARE = 0.8
_ROWS_AT_ONCE = 256


def five_word_runs(texts: Sequence[str]) -> Any:
    """A sparse matrix with a row for each text, and a column for each hash of a run."""
    return HashingVectorizer(
        token_pattern=r"\w+",
        ngram_range=(5, 5),
        n_features=2**31 - 1,
        binary=True,
        norm=None,
        alternate_sign=False,
    ).transform(texts)


def is_copy_of_any(text: str, runs: Any) -> bool:
    """`runs` are those of the other texts."""
    own, sizes = five_word_runs([text]).indices, np.diff(runs.indptr)
    shared = np.diff(np.concatenate([[0], np.isin(runs.indices, own).cumsum()])[runs.indptr])
    return bool(((shared > 0) & (shared >= NEAR_COPY_SHARE * np.minimum(sizes, len(own)))).any())


def find_copies(texts: Sequence[str]) -> list[int]:
    """A group number for each text. Two texts are copies if 80% of one's five-word runs occur in the other."""
    if not texts:
        return []
    runs = five_word_runs(texts)
    # Renumbered, because transposing allocates a slot for every possible column.
    columns, renumbered = np.unique(runs.indices, return_inverse=True)
    runs = type(runs)((runs.data, renumbered, runs.indptr), shape=(len(texts), max(1, len(columns))))
    sizes, transposed = np.diff(runs.indptr), runs.T.tocsr()
    groups = UnionFind(range(len(texts)))
    for first in range(0, len(texts), _ROWS_AT_ONCE):
        shared = (runs[first : first + _ROWS_AT_ONCE] @ transposed).tocoo()
        rows = shared.row + first
        near = shared.data >= NEAR_COPY_SHARE * np.minimum(sizes[rows], sizes[shared.col])
        for a, b in zip(rows[near].tolist(), shared.col[near].tolist(), strict=True):
            groups.union(a, b)
    return [groups[index] for index in range(len(texts))]
