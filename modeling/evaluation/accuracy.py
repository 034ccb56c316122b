"""Accuracy, with an interval that allows for questions of one document being alike."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from annotation.errors import RECORD_CONFIG, InputError
from modeling.data.dataset import Example

_RESAMPLES = 2000
_Z = 1.959964


class Evaluation(BaseModel):
    model_config = RECORD_CONFIG

    model: str
    split: str
    accuracy: float
    interval: tuple[float, float]
    questions: int
    documents: int
    chance: float
    ties: float  # the share of questions on which the best score was shared
    documents_seen_in_training: int
    unreadable: int = 0  # answers, which count as wrong


def choose(example: Example, scores: Sequence[float], seed: int) -> int | None:
    """The best option. Ties are broken at random, the same way in whatever order the options come."""
    if not scores:
        return None
    if not all(map(math.isfinite, scores)):
        raise InputError(f"The model's scores for {example.id} are not numbers. Train it with lower learning rates.")
    options = example.prompt.options
    best = sorted(option for option, score in zip(options, scores, strict=True) if score == max(scores))
    return options.index(Random(f"{seed} {example.id}").choice(best))


def is_sampled(question_id: str, share: float) -> bool:
    """The same for every model and seed, and a smaller sample lies within a larger."""
    return share == 1 or Random(question_id).random() < share


def interval(documents: Sequence[str], correct: Sequence[float]) -> tuple[float, float]:
    """95%: the span of a bootstrap over documents and of Wilson's interval over questions.

    The bootstrap alone shrinks to a point when there is one document; Wilson's alone ignores documents.
    """
    low, high = resampled_interval(documents, correct)

    n, share = len(correct), sum(correct) / len(correct)
    centre = (share + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    reach = _Z * math.sqrt(share * (1 - share) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
    return max(0.0, min(low, centre - reach, share)), min(1.0, max(high, centre + reach, share))


def difference_interval(documents: Sequence[str], differences: Sequence[float]) -> tuple[float, float]:
    """The same for each question's difference between two models, with the normal interval in place of Wilson's."""
    low, high = resampled_interval(documents, differences)
    mean, reach = float(np.mean(differences)), _Z * float(np.std(differences)) / math.sqrt(len(differences))
    return max(-1.0, min(low, mean - reach)), min(1.0, max(high, mean + reach))


def resampled_interval(documents: Sequence[str], values: Sequence[float]) -> tuple[float, float]:
    """95%, of the mean of a value for each question, by a bootstrap over documents."""
    _, document_of = np.unique(documents, return_inverse=True)
    asked, totals = np.bincount(document_of), np.bincount(document_of, weights=values)
    weights = _resamples(len(asked))
    low, high = np.percentile(weights @ totals / (weights @ asked), [2.5, 97.5])
    return float(low), float(high)


@lru_cache(maxsize=4)
def _resamples(documents: int) -> NDArray[np.int64]:
    """How often each document is drawn in each resample."""
    return np.random.default_rng(0).multinomial(documents, np.full(documents, 1 / documents), _RESAMPLES)
