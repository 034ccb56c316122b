"""A time line that takes one link at a time, and says whether the next would follow from it or break it."""

from collections.abc import Iterable, Iterator

import numpy as np

from annotation.graph.inference import Claim
from annotation.graph.timeline import CONSTRAINTS
from annotation.meanings import CAUSAL

_NO_LATER, _EARLIER = 1, 2


class GrowingTimeline:
    def __init__(self, span_ids: Iterable[object], claims: Iterable[Claim] = ()) -> None:
        self._starts = {span: 2 * number for number, span in enumerate(dict.fromkeys(span_ids))}
        self._order = np.eye(2 * len(self._starts), dtype=np.uint8)  # of point p against point q
        for start in self._starts.values():
            self._order[start, start + 1] = _EARLIER
        for claim in claims:
            self.add(claim)

    def entails(self, claim: Claim) -> bool:
        """Order never implies a cause."""
        return claim[1] not in CAUSAL and all(self._order[p, q] >= sign for p, sign, q in self._constraints(claim))

    def admits(self, claim: Claim) -> bool:
        """A cause must be able to start before its effect, so that causes never form a ring."""
        signs = ((p, _EARLIER if claim[1] in CAUSAL else sign, q) for p, sign, q in self._constraints(claim))
        return all(self._order[q, p] + sign <= _EARLIER for p, sign, q in signs)

    def add(self, claim: Claim) -> None:
        order = self._order
        for p, sign, q in self._constraints(claim):
            if order[p, q] < sign:
                earlier, later = order[:, p].nonzero()[0], order[q].nonzero()[0]
                through = np.maximum(np.maximum.outer(order[earlier, p], order[q, later]), sign)
                cells = np.ix_(earlier, later)
                order[cells] = np.maximum(order[cells], through)

    def points_between(self, claim: Claim) -> int:
        order = self._order
        return sum(int(np.count_nonzero(np.minimum(order[p], order[:, q]))) for p, _, q in self._constraints(claim))

    def _constraints(self, claim: Claim) -> Iterator[tuple[int, int, int]]:
        source, meaning, target = claim
        starts = self._starts[source], self._starts[target]
        for (a, a_side), sign, (b, b_side) in CONSTRAINTS[meaning]:
            yield starts[a] + a_side, _EARLIER if sign == "<" else _NO_LATER, starts[b] + b_side
