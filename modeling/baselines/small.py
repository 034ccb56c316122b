"""What the networks on word vectors share."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from modeling.baselines.settings import MarginSettings, SmallSettings
from modeling.baselines.word_vectors import MISSING, UNKNOWN, Vocabulary, skip_gram, words_of
from modeling.data.dataset import Prompt, TrainingData
from modeling.data.parsing import EventReader
from modeling.training.event_reading import PARSER_FOLDER, read_events, saved_reader
from modeling.training.journal import Journal
from modeling.training.questions import QuestionModel

PARTS = 4  # verb, subject, object and prepositional object


class WordEmbedding(nn.Embedding):
    def __init__(self, words: int, settings: SmallSettings) -> None:
        super().__init__(words, settings.vector_size)
        self._dropout = settings.word_dropout

    def forward(self, words: Tensor) -> Tensor:
        if self.training:
            dropped = torch.rand(words.shape, device=words.device) < self._dropout
            words = words.masked_fill(dropped & (words != MISSING), UNKNOWN)
        return super().forward(words)


def composition(settings: SmallSettings) -> nn.Sequential:
    """(..., PARTS, vector_size) to (..., hidden_size): tanh of a weighted sum of the parts."""
    return nn.Sequential(nn.Flatten(-2), nn.Linear(PARTS * settings.vector_size, settings.hidden_size), nn.Tanh())


def by_context_length(prompts: Sequence[Prompt], scores_of: Callable[[list[Prompt]], Tensor]) -> Tensor:
    """Scores each group of prompts with contexts of one length together, so that no network needs padding."""
    groups: dict[int, list[int]] = {}
    for number, prompt in enumerate(prompts):
        groups.setdefault(len(prompt.context), []).append(number)
    scores = torch.cat([scores_of([prompts[number] for number in group]) for group in groups.values()])
    return scores[torch.tensor([number for group in groups.values() for number in group]).argsort()]


class SmallModel(QuestionModel):
    """Its `scorer` maps the context's word vectors (batch, events, PARTS, size) and the options' to scores."""

    settings: SmallSettings

    def __init__(self, settings: SmallSettings, vocabulary: Vocabulary, reader: EventReader) -> None:
        self.vocabulary, self.reader = vocabulary, reader
        self.embedding, self.scorer = WordEmbedding(len(vocabulary), settings), self.new_scorer(settings)
        super().__init__(settings, nn.ModuleDict({"embedding": self.embedding, "scorer": self.scorer}))

    @staticmethod
    @abstractmethod
    def new_scorer(settings: Any) -> nn.Module: ...

    @classmethod
    def for_training(cls, settings: SmallSettings, data: TrainingData, journal: Journal) -> Self:
        return cls.with_word_vectors(settings, data, journal)

    @classmethod
    def with_word_vectors(
        cls, settings: SmallSettings, data: TrainingData, journal: Journal, more_words: Iterable[str] = ()
    ) -> Self:
        reader = read_events(settings, data, journal)
        journal.report("Learning word vectors")
        # Words that are only ever distractors are known too, or an unknown word would mean a wrong option.
        words = (word for text in data.texts for event in reader.events(text) for word in words_of(event))
        model = cls(settings, Vocabulary([*words, *more_words]), reader)
        learnt = skip_gram(data, reader, settings, settings.seed)
        with torch.no_grad():
            weight = model.embedding.weight
            # From a small corpus they all point much the same way, and differ only around their mean.
            vectors = torch.stack(list(map(torch.tensor, learnt.values()))).to(weight)
            weight[model.vocabulary.numbers(learnt)] = vectors - vectors.mean(dim=0)
            weight.copy_(functional.normalize(weight) * settings.vector_size**0.5 / 2)
        return model

    @classmethod
    def load(cls, settings: SmallSettings, folder: Path) -> Self:
        return cls(settings, Vocabulary.load(folder), saved_reader(settings, folder)).with_weights(folder)

    def save(self, folder: Path) -> None:
        super().save(folder)
        self.vocabulary.save(folder)
        self.reader.save(folder / PARSER_FOLDER)

    def option_scores(self, prompts: Sequence[Prompt]) -> Tensor:
        return by_context_length(prompts, self.scores_of_alike)

    def scores_of_alike(self, prompts: list[Prompt]) -> Tensor:
        return self.scorer(*self.word_vectors(prompts))

    def word_vectors(self, prompts: list[Prompt]) -> tuple[Tensor, ...]:
        """Of the context, and of the options."""
        numbers = [
            [self.vocabulary.numbers(words_of(self.reader.events(p.text)[event])) for event in (*p.context, *p.options)]
            for p in prompts
        ]
        return self.embedding(torch.tensor(numbers, device=self.device)).tensor_split([len(prompts[0].context)], dim=1)


class MarginModel(SmallModel):
    settings: MarginSettings

    def losses_of(self, scores: Tensor, answers: Tensor) -> dict[str, Tensor]:
        return {"margin": functional.multi_margin_loss(scores, answers, margin=self.settings.margin)}
