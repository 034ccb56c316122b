"""Counts chains exactly and samples from the counts. They are never listed: one article can hold millions."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from random import Random

import numpy as np

from annotation.graph.timeline import BoolMatrix

_REMEMBERED_STEPS = 1_000_000


class Chains:
    """The chains of `length` events along `steps`, which must have no cycle."""

    def __init__(self, steps: BoolMatrix, length: int) -> None:
        self._steps = steps
        # _ending_at[k][v] is the number of chains of k + 1 events that end at v.
        self._ending_at = [[1] * len(steps)]
        for _ in range(length - 1):
            self._ending_at.append(self._extended(self._ending_at[-1]))
        self._ways_to = lru_cache(_REMEMBERED_STEPS // (len(steps) + 1))(self._count_ways_to)

    def _extended(self, counts: list[int]) -> list[int]:
        column = np.array(counts, dtype=np.int64 if sum(counts) < 2**63 else object)[:, None]
        return np.broadcast_to(column, self._steps.shape).sum(axis=0, where=self._steps, initial=0).tolist()

    @property
    def counts(self) -> list[int]:
        """How many chains end at each event."""
        return self._ending_at[-1]

    def _count_ways_to(self, event: int, level: int) -> tuple[list[int], list[int]]:
        earlier = np.flatnonzero(self._steps[:, event]).tolist()
        return earlier, list(accumulate(map(self._ending_at[level].__getitem__, earlier)))

    def sample(self, last: int, random: Random) -> tuple[int, ...]:
        """One of the chains that end at `last`, each as likely as any other."""
        chain = [last]
        for level in reversed(range(len(self._ending_at) - 1)):
            earlier, ways = self._ways_to(chain[-1], level)
            chain.append(earlier[bisect_right(ways, random.randrange(ways[-1]))])
        return tuple(reversed(chain))
