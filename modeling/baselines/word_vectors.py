"""Skip-gram vectors for the words of events, learnt from the training chains."""

import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from gensim.models import Word2Vec
from numpy.typing import NDArray

from modeling.baselines.settings import VectorSettings
from modeling.data.dataset import TrainingData
from modeling.data.events import Event, head_words
from modeling.data.parsing import EventReader

MISSING, UNKNOWN = 0, 1
_FILE = "words.json"


@lru_cache(maxsize=500_000)
def words_of(event: Event) -> tuple[str, ...]:
    """Verb, subject, object and prepositional object. A verb is another word than the same letters as a noun."""
    verb, *arguments = head_words(event)
    return (f"{verb}()", *arguments)


class Vocabulary:
    def __init__(self, words: Iterable[str]) -> None:
        self.words = ["", "<unknown>", *sorted(set(words) - {"", "<unknown>"})]
        self._numbers = {word: number for number, word in enumerate(self.words)}

    def __len__(self) -> int:
        return len(self.words)

    def numbers(self, words: Iterable[str]) -> list[int]:
        return [self._numbers.get(word, UNKNOWN) for word in words]

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(self.words), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(json.loads((folder / _FILE).read_bytes()))


def skip_gram(
    data: TrainingData, reader: EventReader, settings: VectorSettings, seed: int
) -> dict[str, NDArray[np.float32]]:
    """A chain is a sentence of its events' words (Granroth-Wilding and Clark 2016)."""
    sentences = [
        [word for event in example.chain for word in words_of(reader.events(example.prompt.text)[event]) if word]
        for example in data.train
    ]
    learnt = Word2Vec(
        sentences,
        sg=1,
        vector_size=settings.vector_size,
        window=settings.vector_window,
        epochs=settings.vector_epochs,
        min_count=1,
        sample=0,  # in a small vocabulary every word is frequent, and would be dropped
        workers=1,  # more would not repeat
        seed=seed,
    ).wv
    return {word: learnt[word] for word in learnt.index_to_key}
