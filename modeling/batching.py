"""Small helpers for cutting a model's input to size. Imports no torch."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


def in_batches(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def distinct(items: Iterable[Key]) -> tuple[list[Key], list[int]]:
    """The distinct items, and each item's place among them."""
    places: dict[Key, int] = {}
    rows = [places.setdefault(item, len(places)) for item in items]
    return list(places), rows


def nearest(anchors: Sequence[int], size: int, wanted: int) -> list[int]:
    """Of the positions below `size`, in order: the `wanted` that lie nearest to an anchor."""
    distances = abs(np.arange(size)[:, None] - np.unique(anchors)).min(axis=1)
    return sorted(distances.argsort(kind="stable")[:wanted].tolist())
