"""Pointwise mutual information between event words (Chambers and Jurafsky 2008)."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path
from typing import Self

from modeling.config import PmiSettings
from modeling.data.dataset import Prompt, Text, TrainingData
from modeling.data.events import lemmatise
from modeling.interface import Model
from modeling.training.journal import Journal

_COUNTS_FILE = "pairs.json"


class Pmi(Model):
    """score(o) = sum over context events c of pmi(c, o); a pair that was never seen adds nothing.

    pmi(a, b) = log(n(a, b) N / (n(a) n(b))), discounted by n(a, b) / (n(a, b) + 1) * m / (m + 1), where m is the
    smaller of n(a) and n(b) (Pantel and Ravichandran 2004).
    """

    def __init__(self, settings: PmiSettings, pairs: Counter[tuple[str, str]]) -> None:
        self._discount, self._pairs, self._total = settings.discount, pairs, pairs.total()
        self._singles: Counter[str] = Counter()
        for (word, _), number in pairs.items():
            self._singles[word] += number

    @classmethod
    def fit(cls, settings: PmiSettings, data: TrainingData, journal: Journal) -> Self:
        journal.report("Counting pairs")
        # Two mentions count once, however many sampled chains they share.
        together = {
            (example.prompt.text, a, b)
            for example in data.train
            for a, b in permutations((*example.prompt.context, example.prompt.options[example.answer]), 2)
        }
        return cls(settings, Counter((_word(text, a), _word(text, b)) for text, a, b in together))

    def association(self, a: str, b: str) -> float:
        together = self._pairs[a, b]
        if not together:
            return 0.0
        rarer = min(self._singles[a], self._singles[b])
        weight = together / (together + 1) * rarer / (rarer + 1) if self._discount else 1.0
        return weight * math.log(together * self._total / (self._singles[a] * self._singles[b]))

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        return [
            [sum(self.association(_word(p.text, c), _word(p.text, option)) for c in p.context) for option in p.options]
            for p in prompts
        ]

    def save(self, folder: Path) -> None:
        rows = sorted([*pair, number] for pair, number in self._pairs.items())
        (folder / _COUNTS_FILE).write_text(json.dumps(rows), encoding="utf-8")

    @classmethod
    def load(cls, settings: PmiSettings, folder: Path) -> Self:
        rows = json.loads((folder / _COUNTS_FILE).read_bytes())
        return cls(settings, Counter({(a, b): number for a, b, number in rows}))


def _word(text: Text, event: int) -> str:
    return lemmatise(text.given_events[event].verb if text.given_events else text.events[event].text)
