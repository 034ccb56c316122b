"""The two baselines that count pairs of event words."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import Any, Self

from modeling.baselines.pairs import PairCounts, word_of
from modeling.baselines.settings import BigramSettings, PmiSettings
from modeling.data.dataset import Prompt, TrainingData
from modeling.interface import Model
from modeling.training.journal import Journal


class CountingModel(Model):
    def __init__(self, settings: Any, counts: PairCounts) -> None:
        self.settings, self.counts = settings, counts

    @staticmethod
    @abstractmethod
    def pairs_in(settings: Any, chain: Sequence[int]) -> Iterable[tuple[int, int]]: ...

    @abstractmethod
    def option_score(self, context: list[str], option: str) -> float: ...

    @classmethod
    def fit(cls, settings: Any, data: TrainingData, journal: Journal) -> Self:
        journal.report("Counting pairs")
        return cls(settings, PairCounts.of(data.train, partial(cls.pairs_in, settings)))

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        contexts = ([word_of(prompt.text, event) for event in prompt.context] for prompt in prompts)
        return [
            [self.option_score(context, word_of(prompt.text, option)) for option in prompt.options]
            for prompt, context in zip(prompts, contexts, strict=True)
        ]

    def save(self, folder: Path) -> None:
        self.counts.save(folder)

    @classmethod
    def load(cls, settings: Any, folder: Path) -> Self:
        return cls(settings, PairCounts.load(folder))


class Pmi(CountingModel):
    """Chambers and Jurafsky 2008: the sum over context events c of pmi(c, o). A pair never seen adds nothing.

    pmi(a, b) = log(n(a, b) N / (n(a) n(b))), discounted by n(a, b) / (n(a, b) + 1) * m / (m + 1), where m is the
    smaller of n(a) and n(b) (Pantel and Ravichandran 2004).
    """

    def __init__(self, settings: PmiSettings, counts: PairCounts) -> None:
        super().__init__(settings, counts)
        self._total = counts.pairs.total()

    @staticmethod
    def pairs_in(settings: PmiSettings, chain: Sequence[int]) -> Iterable[tuple[int, int]]:
        return permutations(chain, 2)

    def option_score(self, context: list[str], option: str) -> float:
        return sum(self.association(event, option) for event in context)

    def association(self, a: str, b: str) -> float:
        together, singles = self.counts.pairs[a, b], self.counts.firsts
        if not together:
            return 0.0
        rarer = min(singles[a], singles[b])
        weight = together / (together + 1) * rarer / (rarer + 1) if self.settings.discount else 1.0
        return weight * math.log(together * self._total / (singles[a] * singles[b]))


class Bigram(CountingModel):
    """Jans et al. 2012: the mean over context events c of P(o | c) = (n(c, o) + k) / (n(c) + k V).

    V is the number of known words, and one more for all others.
    """

    def __init__(self, settings: BigramSettings, counts: PairCounts) -> None:
        super().__init__(settings, counts)
        self._words = len({word for pair in counts.pairs for word in pair}) + 1

    @staticmethod
    def pairs_in(settings: BigramSettings, chain: Sequence[int]) -> Iterable[tuple[int, int]]:
        return ((a, b) for at, a in enumerate(chain, start=1) for b in chain[at : at + settings.skips + 1])

    def option_score(self, context: list[str], option: str) -> float:
        pairs, firsts, k = self.counts.pairs, self.counts.firsts, self.settings.smoothing
        return sum((pairs[event, option] + k) / (firsts[event] + k * self._words) for event in context) / len(context)
