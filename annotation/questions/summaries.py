"""The audit and the distances of each split, and of each fold's test questions."""

from collections import defaultdict

import numpy as np

from annotation.questions.audit import Integers, rule_names, scores_of
from annotation.questions.drafts import Slots
from annotation.questions.records import SplitSummary
from annotation.questions.settings import SPLITS, BuildSettings, Place, Split

DISTANCE_BINS = [0, 10, 25, 50, 100, 200, 400, 800, 1600]


class Summaries:
    def __init__(self, settings: BuildSettings) -> None:
        self._settings = settings
        self._sums: dict[Split | int, dict[str, np.ndarray]] = defaultdict(dict)

    def add(self, place: Place, questions: Slots, words: Integers) -> None:
        """One document's questions, and the number of the word at which each of its events starts."""
        positions = words[questions.chains]
        extents = np.ptp(positions, axis=1)
        own = {
            "documents": np.array(1),
            "questions": np.array(len(questions)),
            "hits": scores_of(questions.patterns[:, 0], self._settings.options).sum(axis=0),
            "in_text_order": (np.diff(questions.chains) > 0).all(axis=1).sum(),
            "unordered": questions.unordered.sum(),
            "extent": extents.sum(),
            "extents": _histogram(extents),
            "answer_distances": _histogram(abs(positions[:, -1] - positions[:, -2])),
        }
        for group in (place[0], place.index("test")) if self._settings.folds else (place[0],):
            self._sums[group] = {key: self._sums[group].get(key, 0) + value for key, value in own.items()}

    def of_splits(self) -> dict[Split, SplitSummary]:
        return {split: self._summary(split) for split in SPLITS}

    def of_folds(self) -> list[SplitSummary]:
        return [self._summary(fold) for fold in range(self._settings.folds)]

    def _summary(self, group: Split | int) -> SplitSummary:
        if not (sums := self._sums[group]):
            return SplitSummary(documents=0, questions=0, rules={}, in_text_order=None, unordered=None)
        means = {key: (value / sums["questions"]).round(4).tolist() for key, value in sums.items()}
        return SplitSummary(
            **{key: sums[key].tolist() for key in ("documents", "questions", "extents", "answer_distances")},
            rules=dict(zip(rule_names(self._settings.options), means["hits"], strict=True)),
            in_text_order=means["in_text_order"],
            unordered=means["unordered"],
            mean_extent=means["extent"],
        )


def _histogram(distances: Integers) -> Integers:
    return np.bincount(np.searchsorted(DISTANCE_BINS, distances, side="right") - 1, minlength=len(DISTANCE_BINS))
