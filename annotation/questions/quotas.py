"""Keeps as many questions as it can while no cheap rule does much better than chance."""

from collections.abc import Sequence

import numpy as np

from annotation.questions.audit import Integers, scores_of
from annotation.questions.drafts import NO_DRAFT
from annotation.questions.settings import BuildSettings

MARGIN_OVER_CHANCE = 0.05
SPARE_HITS = 2  # so that small splits survive
_BATCH_SHARE = 256  # a batch is at most this fraction of the questions taken so far


def keep_under_quotas(documents: Sequence[Integers], settings: BuildSettings) -> list[Integers]:
    """Given each document's patterns, says which draft of each slot to keep. The quotas hold after every batch.

    Documents take turns, so that large ones cannot use up the quotas. Of a slot's drafts, the one that leaves
    all rules closest to chance is taken. A slot with none that fits is tried again after the others.
    """
    sizes = [len(patterns) for patterns in documents]
    known = np.unique(np.concatenate([np.unique(patterns) for patterns in documents]))
    kinds = np.concatenate([known.searchsorted(p).astype(np.min_scalar_type(len(known))) for p in documents])
    owners, room = np.repeat(np.arange(len(sizes)), sizes), np.full(len(sizes), settings.max_per_document)
    chosen, quota = np.full(len(kinds), NO_DRAFT, dtype=np.int8), _Quota(known, settings.options)
    waiting = np.argsort(np.concatenate([np.arange(size) for size in sizes]), kind="stable")
    taken_before = -1
    while quota.total > taken_before:
        waiting, at, taken_before = waiting[(chosen[waiting] == NO_DRAFT) & (room[owners[waiting]] > 0)], 0, quota.total
        while at < len(waiting):
            ahead = waiting[at : at + max(64, 4 * quota.batch)]
            costs = quota.costs[kinds[ahead]]
            fitting = np.flatnonzero(np.isfinite(costs).any(axis=1) & (room[owners[ahead]] > 0))[: quota.batch]
            at += fitting[-1] + 1 if len(fitting) == quota.batch else len(ahead)
            taken = []
            for slot, draft in zip(ahead[fitting].tolist(), costs[fitting].argmin(axis=1).tolist(), strict=True):
                if room[owners[slot]]:
                    room[owners[slot]] -= 1
                    chosen[slot] = draft
                    taken.append(kinds[slot, draft])
            if taken:
                quota.take(np.array(taken))
    return np.split(chosen, np.cumsum(sizes)[:-1])


class _Quota:
    def __init__(self, patterns: Integers, options: int) -> None:
        self._scores, self._exists, self._chance = scores_of(patterns, options), patterns != NO_DRAFT, 1 / options
        self._hits, self.total = np.zeros(self._scores.shape[1]), 0
        self.take(np.array([], dtype=int))

    def take(self, kinds: Integers) -> None:
        """Then a pattern has a finite cost only if a whole batch of it would fit."""
        self._hits += self._scores[kinds].sum(axis=0)
        self.total += len(kinds)
        self.batch = max(1, self.total // _BATCH_SHARE)
        limit = (self._chance + MARGIN_OVER_CHANCE) * (self.total + 1) + SPARE_HITS
        fits = self._exists & ((self._hits + self.batch * self._scores).max(axis=1).round(6) <= limit)
        imbalance = ((self._hits + self._scores - self._chance * (self.total + 1)) ** 2).sum(axis=1).round(4)
        self.costs = np.where(fits, imbalance, np.inf)
