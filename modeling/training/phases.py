"""A stretch of training with one objective, and the order of its batches."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any, TypeVar

from torch import Tensor

Item = TypeVar("Item")
# Sorting all of an epoch would give the same batches every time.
_BATCHES_SORTED_TOGETHER = 20


@dataclass(frozen=True)
class Phase:
    """Only a model's last phase is validated."""

    name: str
    steps: int
    epoch: Callable[[Random], Sequence[Any]]  # the batches of one pass over the data
    losses: Callable[[Any], dict[str, Tensor]]  # of a batch: weighted parts, whose sum is minimised
    prepare: Callable[[], None] = lambda: None

    def batches(self, seed: int) -> Iterator[Any]:
        for number in count():
            yield from self.epoch(Random(f"{seed} {self.name} {number}"))


def by_length(items: Sequence[Item], length: Callable[[Item], int], size: int, random: Random) -> list[list[Item]]:
    """All items, in shuffled groups of similar length, so that little time goes on padding or on waiting."""
    shuffled, pool = random.sample(items, len(items)), size * _BATCHES_SORTED_TOGETHER
    pools = (sorted(shuffled[start : start + pool], key=length) for start in range(0, len(shuffled), pool))
    groups = [ordered[start : start + size] for ordered in pools for start in range(0, len(ordered), size)]
    random.shuffle(groups)
    return groups
