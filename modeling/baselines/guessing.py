"""The two baselines that read nothing."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Self

from modeling.config import Settings
from modeling.data.dataset import Prompt, TrainingData
from modeling.interface import Model
from modeling.training.journal import Journal

_PLACES_FILE = "places.json"


class Chance(Model):
    """Each draw is seeded by the question and the option, so it is the same in any batch."""

    def __init__(self, settings: Settings) -> None:
        self._seed = settings.seed

    @classmethod
    def fit(cls, settings: Settings, data: TrainingData, journal: Journal) -> Self:
        return cls(settings)

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        return [
            [Random(f"{self._seed} {p.text.fingerprint} {p.context} {option}").random() for option in p.options]
            for p in prompts
        ]

    def save(self, folder: Path) -> None:
        """The seed is in the run's record."""

    @classmethod
    def load(cls, settings: Settings, folder: Path) -> Self:
        return cls(settings)


class Majority(Model):
    """An option's score is the share of training questions whose answer stood in its place."""

    def __init__(self, shares: list[float]) -> None:
        self._shares = dict(enumerate(shares))

    @classmethod
    def fit(cls, settings: Settings, data: TrainingData, journal: Journal) -> Self:
        places = Counter(example.answer for example in data.train)
        return cls([places[place] / len(data.train) for place in range(max(places) + 1)])

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        return [[self._shares.get(place, 0.0) for place in range(len(prompt.options))] for prompt in prompts]

    def save(self, folder: Path) -> None:
        (folder / _PLACES_FILE).write_text(json.dumps(list(self._shares.values())), encoding="utf-8")

    @classmethod
    def load(cls, settings: Settings, folder: Path) -> Self:
        return cls(json.loads((folder / _PLACES_FILE).read_bytes()))
