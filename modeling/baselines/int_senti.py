"""SGNN on event vectors that were pretrained on intent and sentiment (Ding et al. 2019)."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from random import Random
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_sequence

from modeling.baselines.atomic import Commonsense, read_atomic
from modeling.baselines.settings import IntSentiSettings
from modeling.baselines.sgnn import GatedGraph, Sgnn
from modeling.baselines.word_vectors import UNKNOWN, words_of
from modeling.data.dataset import TrainingData
from modeling.data.events import Event
from modeling.training.journal import Journal
from modeling.training.phases import Phase

PRETRAINING_PHASE = "Pretraining"
_BATCHES_IN_AN_EPOCH = 100


class LowRankTensor(nn.Module):
    """tanh(a' T_k b + W [a ; b] + c) for each slice k, where T_k = U_k V_k + diag(t_k)."""

    def __init__(self, size: int, slices: int, rank: int) -> None:
        super().__init__()
        self._rank = rank
        self.left, self.right = (nn.Linear(size, slices * rank, bias=False) for _ in range(2))
        self.diagonal, self.linear = nn.Linear(size, slices, bias=False), nn.Linear(2 * size, slices)

    def forward(self, a: Tensor, b: Tensor) -> Tensor:
        low_rank = (self.left(a) * self.right(b)).unflatten(-1, (-1, self._rank)).sum(dim=-1)
        return (low_rank + self.diagonal(a * b) + self.linear(torch.cat([a, b], dim=-1))).tanh()


class TensorComposition(nn.Module):
    """Joins the subject with the verb, the verb with its objects, and then the two results."""

    def __init__(self, settings: IntSentiSettings) -> None:
        super().__init__()
        width, rank = settings.hidden_size, settings.tensor_rank
        self.actor, self.acted = (LowRankTensor(settings.vector_size, width, rank) for _ in range(2))
        self.whole = LowRankTensor(width, width, rank)

    def forward(self, parts: Tensor) -> Tensor:
        verb, subject, direct, indirect = parts.unbind(dim=-2)
        return self.whole(self.actor(subject, verb), self.acted(verb, direct + indirect))


class Objectives(nn.Module):
    """The layers that only pretraining needs."""

    def __init__(self, settings: IntSentiSettings) -> None:
        super().__init__()
        self.plausibility, self.sentiment = nn.Linear(settings.hidden_size, 1), nn.Linear(settings.hidden_size, 2)
        self.intent = nn.LSTM(settings.vector_size, settings.hidden_size // 2, bidirectional=True)


class SgnnIntSenti(Sgnn):
    settings: IntSentiSettings
    scorer: GatedGraph
    commonsense: Commonsense

    @staticmethod
    def new_scorer(settings: IntSentiSettings) -> nn.Module:
        return GatedGraph(settings, TensorComposition(settings))

    @classmethod
    def for_training(cls, settings: IntSentiSettings, data: TrainingData, journal: Journal) -> Self:  # type: ignore[override]
        known = read_atomic(Path(settings.atomic)) if settings.atomic else Commonsense([], [])
        journal.require_unchanged("ATOMIC file", known.digest)
        journal.note(
            f"Pretrained on {len(known.intents):,} intents and on the sentiment of {len(known.sentiments):,} events."
            if settings.atomic
            else "No ATOMIC file was given, so pretraining had only the event objective: no intent and no sentiment."
        )
        events = (word for event, _ in (*known.intents, *known.sentiments) for word in words_of(event))
        model = cls.with_word_vectors(settings, data, journal, chain(events, *(words for _, words in known.intents)))
        model.commonsense = known
        return model

    def phases(self, data: TrainingData, journal: Journal) -> list[Phase]:
        self._objectives = Objectives(self.settings).to(self.device)
        self.layers.append(self._objectives)
        events = sorted({event for text in data.texts for event in self.reader.events(text)})
        sources: tuple[Sequence, ...] = (events, self.commonsense.intents, self.commonsense.sentiments)

        def epoch(random: Random) -> list[list[list]]:
            size = self.settings.batch_size
            return [[random.sample(s, min(size, len(s))) for s in sources] for _ in range(_BATCHES_IN_AN_EPOCH)]

        first = Phase(PRETRAINING_PHASE, self.settings.pretraining_steps, epoch, self._pretraining_losses)
        return [first, *super().phases(data, journal)]

    def _pretraining_losses(self, batch: list[list]) -> dict[str, Tensor]:
        events, intents, sentiments = batch
        losses = {"event": self._event_loss(events)}
        if intents:
            losses["intent"] = self._intent_loss(intents)
        if sentiments:
            logits = self._objectives.sentiment(self._vectors(self._numbers(event for event, _ in sentiments)))
            wanted = torch.tensor([int(is_positive) for _, is_positive in sentiments], device=self.device)
            losses["sentiment"] = functional.cross_entropy(logits.float(), wanted)
        return losses

    def _event_loss(self, events: list[Event]) -> Tensor:
        """An event should be more plausible, by a margin of 1, than with any word as its subject or object."""
        true = self._numbers(events)
        parts = torch.randint(1, 3, (len(events), 1), device=self.device)
        corrupt = true.scatter(1, parts, torch.randint_like(parts, UNKNOWN, len(self.vocabulary)))
        right, wrong = (self._objectives.plausibility(self._vectors(words)) for words in (true, corrupt))
        return (1 - right + wrong).relu().mean()

    def _intent_loss(self, intents: list[tuple[Event, tuple[str, ...]]]) -> Tensor:
        """An event's cosine with its own intent should exceed that with another's by 1."""
        numbers = (torch.tensor(self.vocabulary.numbers(words), device=self.device) for _, words in intents)
        _, (ends, _) = self._objectives.intent(pack_sequence(list(map(self.embedding, numbers)), enforce_sorted=False))
        own, events = torch.cat(list(ends), dim=-1), self._vectors(self._numbers(event for event, _ in intents))
        right, wrong = (functional.cosine_similarity(events, intent) for intent in (own, own.roll(1, dims=0)))
        return (1 - right + wrong).relu().mean()

    def _numbers(self, events: Iterable[Event]) -> Tensor:
        return torch.tensor([self.vocabulary.numbers(words_of(event)) for event in events], device=self.device)

    def _vectors(self, numbers: Tensor) -> Tensor:
        return self.scorer.event(self.embedding(numbers))
