"""The cosine between an option's summed word vectors and those of the context."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from sklearn.preprocessing import normalize

from modeling.baselines.settings import Word2vecSettings
from modeling.baselines.word_vectors import Vocabulary, skip_gram, words_of
from modeling.data.dataset import Prompt, TrainingData
from modeling.data.parsing import EventReader
from modeling.interface import Model
from modeling.training.event_reading import PARSER_FOLDER, read_events, saved_reader
from modeling.training.journal import Journal

_FILE = "vectors.safetensors"


class Word2vec(Model):
    """An unknown word has the zero vector."""

    def __init__(self, vocabulary: Vocabulary, vectors: NDArray[np.float32], reader: EventReader) -> None:
        self._vocabulary, self._vectors, self._reader = vocabulary, vectors, reader

    @classmethod
    def fit(cls, settings: Word2vecSettings, data: TrainingData, journal: Journal) -> Self:
        reader = read_events(settings, data, journal)
        journal.report("Learning word vectors")
        learnt, zero = skip_gram(data, reader, settings, settings.seed), np.zeros(settings.vector_size, np.float32)
        vocabulary = Vocabulary(learnt)
        return cls(vocabulary, np.stack([learnt.get(word, zero) for word in vocabulary.words]), reader)

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        return [self._cosines(prompt) for prompt in prompts]

    def _cosines(self, prompt: Prompt) -> list[float]:
        events = self._reader.events(prompt.text)
        numbers = [self._vocabulary.numbers(words_of(events[event])) for event in (*prompt.context, *prompt.options)]
        context, options = np.split(self._vectors[numbers].sum(axis=1), [len(prompt.context)])
        units = normalize(np.vstack([context.sum(axis=0), options]))
        return (units[1:] * units[0]).sum(axis=1).tolist()

    def save(self, folder: Path) -> None:
        save_file({"vectors": self._vectors}, folder / _FILE)
        self._vocabulary.save(folder)
        self._reader.save(folder / PARSER_FOLDER)

    @classmethod
    def load(cls, settings: Word2vecSettings, folder: Path) -> Self:
        return cls(Vocabulary.load(folder), load_file(folder / _FILE)["vectors"], saved_reader(settings, folder))
