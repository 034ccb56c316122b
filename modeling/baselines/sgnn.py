"""The scaled graph neural network of Li et al. 2018."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor, nn

from modeling.baselines.attention import OptionAttention, distances
from modeling.baselines.pairs import EventGraph, PairCounts
from modeling.baselines.settings import SgnnSettings, SmallSettings
from modeling.baselines.small import MarginModel, composition
from modeling.data.dataset import Prompt, TrainingData
from modeling.training.journal import Journal


class GatedGraph(nn.Module):
    """h = GRU([A' W_in h ; A W_out h], h), a few times. An option scores minus its attended distance to the context."""

    def __init__(self, settings: SgnnSettings, event: nn.Module) -> None:
        super().__init__()
        width, self._steps = settings.hidden_size, settings.graph_steps
        self.event, self.attention = event, OptionAttention(width)
        self.incoming, self.outgoing = nn.Linear(width, width), nn.Linear(width, width)
        self.update = nn.GRUCell(2 * width, width)

    def forward(self, context: Tensor, options: Tensor, weights: Tensor) -> Tensor:
        """`weights` is (batch, events, events), over the context and then the options."""
        states = self.event(torch.cat([context, options], dim=1))
        for _ in range(self._steps):
            messages = torch.cat([weights.mT @ self.incoming(states), weights @ self.outgoing(states)], dim=-1)
            states = self.update(messages.flatten(0, 1), states.flatten(0, 1)).view_as(states)
        context, options = states.tensor_split([context.shape[1]], dim=1)
        return -(self.attention(context, options) * distances(context, options)).sum(dim=-1)


class Sgnn(MarginModel):
    graph: EventGraph

    @property
    def ranks_any_number(self) -> bool:
        return False

    @staticmethod
    def new_scorer(settings: Any) -> nn.Module:
        return GatedGraph(settings, composition(settings))

    @classmethod
    def with_word_vectors(
        cls, settings: SmallSettings, data: TrainingData, journal: Journal, more_words: Iterable[str] = ()
    ) -> Self:
        model = super().with_word_vectors(settings, data, journal, more_words)
        model.graph = EventGraph.of(data)
        return model

    @classmethod
    def load(cls, settings: SmallSettings, folder: Path) -> Self:
        model = super().load(settings, folder)
        model.graph = EventGraph(PairCounts.load(folder))
        return model

    def save(self, folder: Path) -> None:
        super().save(folder)
        self.graph.counts.save(folder)

    def scores_of_alike(self, prompts: list[Prompt]) -> Tensor:
        weights = torch.tensor([self.graph.weights(prompt) for prompt in prompts], device=self.device)
        return self.scorer(*self.word_vectors(prompts), weights)
