"""Counts chains and samples from the counts. They are never listed: one article can hold millions."""

from random import Random

import numpy as np

from annotation.graph.timeline import BoolMatrix


class Chains:
    """The chains of `length` events along `steps`, which must have no cycle."""

    def __init__(self, steps: BoolMatrix, length: int) -> None:
        self._steps = steps
        # _ending_at[k][v] is the number of chains of k + 1 events that end at v.
        self._ending_at = [np.ones(len(steps))]
        for _ in range(length - 1):
            self._ending_at.append(self._ending_at[-1] @ steps)

    @property
    def counts(self) -> np.ndarray:
        """How many chains end at each event."""
        return self._ending_at[-1]

    def sample(self, last: int, random: Random) -> tuple[int, ...]:
        """One of the chains that end at `last`, each as likely as any other."""
        chain = [last]
        for counts in reversed(self._ending_at[:-1]):
            cumulative = (counts * self._steps[:, chain[-1]]).cumsum()
            chain.append(int(cumulative.searchsorted(random.random() * cumulative[-1], side="right")))
        return tuple(reversed(chain))
