"""Allocates documents to splits, keeping copies of a text together."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from networkx.utils import UnionFind
from sklearn.feature_extraction.text import HashingVectorizer

from annotation.errors import InputError
from annotation.questions.records import DatasetDocument
from annotation.questions.settings import SPLITS, BuildSettings, Split

NEAR_COPY_SHARE = 0.8
_ROWS_AT_ONCE = 256


def find_copies(texts: Sequence[str]) -> list[int]:
    """A group number for each text. Two texts are copies if 80% of one's five-word runs occur in the other."""
    if not texts:
        return []
    runs = HashingVectorizer(
        token_pattern=r"\w+",
        ngram_range=(5, 5),
        n_features=2**31 - 1,
        binary=True,
        norm=None,
        alternate_sign=False,
    ).transform(texts)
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


class Splitter:
    def __init__(self, texts: Mapping[str, str], earlier: Sequence[DatasetDocument], settings: BuildSettings) -> None:
        """Documents of an earlier dataset keep their split, and so do copies of them under other names."""
        self._settings = settings
        groups = find_copies([*texts.values(), *(document.text for document in earlier)])
        self._group_of = dict(zip(texts, groups, strict=False))
        self._fixed: dict[int, Split] = {}
        for document, group in zip(earlier, groups[len(texts) :], strict=True):
            for claimed in {group, self._group_of.get(document.id, group)}:
                if self._fixed.setdefault(claimed, document.split) != document.split:
                    raise InputError(
                        f"{document.id} now has a near copy that was in another split of the earlier dataset. "
                        "Remove one of them, or build without keeping the splits."
                    )

    def allocate(self, names: Iterable[str]) -> dict[str, Split]:
        members: dict[int, list[str]] = {}
        for name in sorted(names):
            members.setdefault(self._group_of[name], []).append(name)
        shares = dict(zip(SPLITS, self._settings.split, strict=True))
        wanted = _apportion(sum(map(len, members.values())), shares)
        split_of = {group: split for group, split in self._fixed.items() if group in members}
        sizes: Counter[Split] = Counter()
        for group, split in split_of.items():
            sizes[split] += len(members[group])

        free = sorted(members.keys() - split_of.keys(), key=lambda g: (-len(members[g]), self._lot(members[g][0])))
        for placed, group in enumerate(free):
            open_splits = [split for split in SPLITS if shares[split]]
            empty = [split for split in open_splits if not sizes[split]]
            candidates = empty if len(empty) >= len(free) - placed else open_splits
            split_of[group] = max(candidates, key=lambda split: wanted[split] - sizes[split])
            sizes[split_of[group]] += len(members[group])

        if not self._fixed and (empty := [split for split in SPLITS if shares[split] and not sizes[split]]):
            raise InputError(
                f"Only {len(members)} distinct document(s) give questions, which leaves none for "
                f"{' and '.join(empty)}. Add annotated documents, or set a share to zero, as in 100:0:0."
            )
        return {name: split_of[group] for group, group_names in members.items() for name in group_names}

    def _lot(self, name: str) -> bytes:
        return hashlib.sha256(f"{self._settings.seed} {name}".encode()).digest()


def _apportion(total: int, shares: Mapping[Split, float]) -> dict[Split, int]:
    """Largest remainders, then at least one for each share above zero."""
    exact = {split: round(total * share / sum(shares.values()), 9) for split, share in shares.items()}
    counts = {split: int(value) for split, value in exact.items()}
    for split in sorted(exact, key=lambda split: round(counts[split] - exact[split], 9))[
        : total - sum(counts.values())
    ]:
        counts[split] += 1
    for split in shares:
        largest = max(counts, key=counts.__getitem__)
        if shares[split] and not counts[split] and counts[largest] > 1:
            counts[largest] -= 1
            counts[split] += 1
    return counts
