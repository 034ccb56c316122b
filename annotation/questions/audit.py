"""Cheap rules that answer a question without reading it, and how well each one does."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from annotation.graph.precedence import EventOrder
from annotation.questions.records import SplitSummary

_FIXED_RULES = (
    "first in the text",
    "last in the text",
    "nearest to the last context event",
    "next after it in the text",
    "deepest in the graph",
    "best connected",
)


def rule_names(options: int) -> list[str]:
    return [*_FIXED_RULES, *(f"rank {rank} in time" for rank in range(options))]


@dataclass(frozen=True, slots=True)
class Draft:
    """A possible question. Events are numbered in text order."""

    context: tuple[int, ...]
    answer: int
    distractors: tuple[int, ...]
    unordered: bool
    hits: tuple[float, ...]  # each rule's chance of picking the answer


class CheapRules:
    def __init__(self, order: EventOrder) -> None:
        self._precedes = order.precedes
        self._starts = [event.start for event in order.events]
        self._depths = _depths(order.precedes).tolist()
        self._connections = (order.precedes.sum(axis=0) + order.precedes.sum(axis=1)).tolist()

    def hits(self, last: int, answer: int, distractors: Sequence[int], unordered: bool) -> tuple[float, ...]:
        options = [answer, *distractors]
        offsets = [self._starts[option] - self._starts[last] for option in options]
        preferences: list[Sequence] = [
            [-offset for offset in offsets],
            offsets,
            [-abs(offset) for offset in offsets],
            # With no option further on, the rule falls back on the nearest one behind.
            [(offset > 0, -abs(offset)) for offset in offsets],
            [self._depths[option] for option in options],
            [self._connections[option] for option in options],
        ]
        rank = None if unordered else sum(bool(self._precedes[other, answer]) for other in distractors)
        return (
            *((values[0] == max(values)) / values.count(max(values)) for values in preferences),
            *(float(rank == place) for place in range(len(options))),
        )


def _depths(precedes: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The length of the longest chain that leads to each event."""
    depths = np.zeros(len(precedes), dtype=np.intp)
    # The relation is transitive, so counting ancestors sorts it topologically.
    for event in np.argsort(precedes.sum(axis=0)):
        depths[event] = depths[precedes[:, event]].max(initial=-1) + 1
    return depths


def summarise(drafts: Sequence[Draft], documents: int, options: int) -> SplitSummary:
    if not drafts:
        return SplitSummary(documents=documents, questions=0, rules={}, in_text_order=None, unordered=None)
    scores = np.mean([draft.hits for draft in drafts], axis=0)
    chains = [[*draft.context, draft.answer] for draft in drafts]
    return SplitSummary(
        documents=documents,
        questions=len(drafts),
        rules={name: round(float(score), 4) for name, score in zip(rule_names(options), scores, strict=True)},
        in_text_order=round(sum(chain == sorted(chain) for chain in chains) / len(drafts), 4),
        unordered=round(sum(draft.unordered for draft in drafts) / len(drafts), 4),
    )
