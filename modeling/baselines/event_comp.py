"""The event-compositional model of Granroth-Wilding and Clark 2016."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from modeling.baselines.settings import SmallSettings
from modeling.baselines.small import SmallModel, by_context_length, composition
from modeling.data.dataset import Example, Prompt


class Coherence(nn.Module):
    """The logit that two events share a chain, as (batch, options, context)."""

    def __init__(self, settings: SmallSettings) -> None:
        super().__init__()
        width = settings.hidden_size
        self.event = nn.Sequential(*composition(settings), nn.Linear(width, width), nn.Tanh())
        self.pair = nn.Sequential(
            nn.Linear(2 * width, 2 * width), nn.Tanh(), nn.Linear(2 * width, width), nn.Tanh(), nn.Linear(width, 1)
        )

    def forward(self, context: Tensor, options: Tensor) -> Tensor:
        pairs = torch.broadcast_tensors(self.event(context)[:, None], self.event(options)[:, :, None])
        return self.pair(torch.cat(pairs, dim=-1))[..., 0]


class EventComp(SmallModel):
    """Learns from pairs, and scores an option by its mean coherence with the context's events."""

    @staticmethod
    def new_scorer(settings: SmallSettings) -> nn.Module:
        return Coherence(settings)

    def scores_of_alike(self, prompts: list[Prompt]) -> Tensor:
        return super().scores_of_alike(prompts).sigmoid().mean(dim=-1)

    def losses(self, batch: list[Example]) -> dict[str, Tensor]:
        """Cross-entropy over pairs, with the answer's pairs weighing as much as all the distractors'."""
        costs = by_context_length([example.prompt for example in batch], self._costs)
        is_answer = functional.one_hot(self.answers(batch), costs.shape[1]).bool()
        return {"coherent": costs[..., 0][is_answer].mean() / 2, "incoherent": costs[..., 1][~is_answer].mean() / 2}

    def _costs(self, prompts: list[Prompt]) -> Tensor:
        """(prompts, options, 2): the loss if the option is the answer, and if it is not."""
        logits = self.scorer(*self.word_vectors(prompts)).float()
        return functional.softplus(torch.stack([-logits, logits], dim=-1)).mean(dim=2)
