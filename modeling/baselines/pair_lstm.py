"""The LSTM with attention over event pairs of Wang et al. 2017."""

import torch
from torch import Tensor, nn

from modeling.baselines.attention import OptionAttention
from modeling.baselines.settings import SmallSettings
from modeling.baselines.small import MarginModel, composition


class ChainLstm(nn.Module):
    """The state after each context event, and after each option if it came next."""

    def __init__(self, settings: SmallSettings) -> None:
        super().__init__()
        self.event = composition(settings)
        self.lstm = nn.LSTM(settings.hidden_size, settings.hidden_size, batch_first=True)

    def forward(self, context: Tensor, options: Tensor) -> tuple[Tensor, Tensor]:
        states, last = self.lstm(self.event(context))
        memory = tuple(part.repeat_interleave(options.shape[1], dim=1) for part in last)
        continued, _ = self.lstm(self.event(options).flatten(0, 1)[:, None], memory)
        return states, continued.reshape(*options.shape[:2], -1)


class PairScorer(nn.Module):
    """The sum over context events i of attention(i, o) * sigmoid(W [h_i ; h_o] + b)."""

    def __init__(self, settings: SmallSettings) -> None:
        super().__init__()
        self.chain, self.attention = ChainLstm(settings), OptionAttention(settings.hidden_size)
        self.relatedness = nn.Linear(2 * settings.hidden_size, 1)

    def forward(self, context: Tensor, options: Tensor) -> Tensor:
        context, options = self.chain(context, options)
        pairs = torch.cat(torch.broadcast_tensors(context[:, None], options[:, :, None]), dim=-1)
        return (self.attention(context, options) * self.relatedness(pairs)[..., 0].sigmoid()).sum(dim=-1)


class PairLstm(MarginModel):
    @staticmethod
    def new_scorer(settings: SmallSettings) -> nn.Module:
        return PairScorer(settings)
