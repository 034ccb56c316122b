"""Counts of pairs of event words in the training chains."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Self

from modeling.data.dataset import Example, Prompt, Text, TrainingData, by_text
from modeling.data.events import lemmatise

Pairing = Callable[[Sequence[int]], Iterable[tuple[int, int]]]
_FILE = "pairs.json"


def word_of(text: Text, event: int) -> str:
    return lemmatise(text.given_events[event].verb if text.given_events else text.events[event].text)


class PairCounts:
    def __init__(self, pairs: Counter[tuple[str, str]]) -> None:
        self.pairs, self.firsts = pairs, Counter[str]()
        for (word, _), number in pairs.items():
            self.firsts[word] += number

    @classmethod
    def of(cls, examples: Iterable[Example], pairing: Pairing) -> Self:
        """Two mentions count once, however many sampled chains they share."""
        mentions = {(example.prompt.text, a, b) for example in examples for a, b in pairing(example.chain)}
        return cls(Counter((word_of(text, a), word_of(text, b)) for text, a, b in mentions))

    def save(self, folder: Path) -> None:
        rows = sorted([*pair, number] for pair, number in self.pairs.items())
        (folder / _FILE).write_text(json.dumps(rows), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(Counter({(a, b): number for a, b, number in json.loads((folder / _FILE).read_bytes())}))


class EventGraph:
    """The edge from a to b weighs n(a, b) / n(a), over neighbours in training chains (Li et al. 2018).

    A training question does not see the counts of its own document. They always hold the edge to its answer, which
    would teach a model to trust a cue that new documents lack.
    """

    def __init__(self, counts: PairCounts, examples: dict[Text, list[Example]] | None = None) -> None:
        self.counts, training = counts, examples or {}
        self._own = lru_cache(maxsize=10_000)(lambda text: PairCounts.of(training.get(text, ()), pairwise))

    @classmethod
    def of(cls, data: TrainingData) -> Self:
        return cls(PairCounts.of(data.train, pairwise), by_text(data.train))

    def weights(self, prompt: Prompt) -> list[list[float]]:
        """Between the context's events and then the options."""
        everywhere, own = self.counts, self._own(prompt.text)
        words = [word_of(prompt.text, event) for event in (*prompt.context, *prompt.options)]
        return [
            [(everywhere.pairs[a, b] - own.pairs[a, b]) / max(1, everywhere.firsts[a] - own.firsts[a]) for b in words]
            for a in words
        ]
