"""Cheap rules that answer a question without reading it.

What all of them make of one question is packed into an integer, its pattern, since a corpus has millions of drafts.
"""

import numpy as np
from numpy.typing import NDArray

from annotation.graph.precedence import EventOrder
from annotation.graph.timeline import BoolMatrix

Integers = NDArray[np.integer]

_FIXED_RULES = (
    "first in the text",
    "last in the text",
    "nearest to the last context event",
    "next after it in the text",
    "deepest in the graph",
    "best connected",
)
# A digit for each of those (how many options tie with the answer for its choice, or 0), then the rank plus one.
_BASE = 11
_DIGITS = _BASE ** np.arange(len(_FIXED_RULES) + 1)


def rule_names(options: int) -> list[str]:
    return [*_FIXED_RULES, *(f"rank {rank} in time" for rank in range(options))]


def scores_of(patterns: Integers, options: int) -> NDArray[np.floating]:
    """For each pattern, each rule's chance of picking the answer."""
    digits = patterns[:, None] // _DIGITS % _BASE
    ties, rank = digits[:, :-1], digits[:, -1:]
    return np.hstack([(ties > 0) / np.maximum(ties, 1), rank == np.arange(1, options + 1)])


class CheapRules:
    def __init__(self, order: EventOrder) -> None:
        self._precedes = order.precedes
        self._starts = np.array([event.start for event in order.events])
        self.depths = _depths(order.precedes)
        self.connections = order.precedes.sum(axis=0) + order.precedes.sum(axis=1)

    def patterns(self, chains: Integers, distractors: Integers, unordered: BoolMatrix) -> Integers:
        """Each chain ends with its answer, and has several sets of distractors: [chain, set, distractor]."""
        answers = np.broadcast_to(chains[:, -1, None], distractors.shape[:2])
        options = np.concatenate([answers[None], np.moveaxis(distractors, -1, 0)])
        offsets = self._starts[options] - self._starts[chains[:, -2, None]]
        preferences = (
            -offsets,
            offsets,
            -abs(offsets),
            # With no option further on, the rule falls back on the nearest one behind.
            (offsets > 0) * 2**40 - abs(offsets),
            self.depths[options],
            self.connections[options],
        )
        digits = [(values == values[0]).sum(axis=0) * (values.max(axis=0) == values[0]) for values in preferences]
        digits.append((self._precedes[options[1:], answers].sum(axis=0) + 1) * ~unordered[:, None])
        return (np.stack(digits, axis=-1) @ _DIGITS).astype(np.int32)


def _depths(precedes: BoolMatrix) -> Integers:
    """The length of the longest chain that leads to each event."""
    depths = np.zeros(len(precedes), dtype=np.intp)
    # The relation is transitive, so counting ancestors sorts it topologically.
    for event in np.argsort(precedes.sum(axis=0)):
        depths[event] = depths[precedes[:, event]].max(initial=-1) + 1
    return depths
