"""SAM-Net (Lv et al. 2019): attention to single events, and to segments of the chain."""

import torch
from torch import Tensor, nn

from modeling.baselines.attention import OptionAttention
from modeling.baselines.pair_lstm import ChainLstm
from modeling.baselines.settings import SmallSettings
from modeling.baselines.small import MarginModel

_CONVOLUTIONS = 3


class Segments(nn.Module):
    """Self-attention joins events that lie apart. Each convolution then reads all before it, as in DenseNet.

    Takes (batch, events, width) and gives the same.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        growth = width // 2
        self.attention = nn.MultiheadAttention(width, num_heads=2, batch_first=True)
        self.convolutions = nn.ModuleList(
            nn.Conv1d(width + layer * growth, growth, kernel_size=3, padding=1) for layer in range(_CONVOLUTIONS)
        )
        self.transition = nn.Conv1d(width + _CONVOLUTIONS * growth, width, kernel_size=1)

    def forward(self, events: Tensor) -> Tensor:
        features = (events + self.attention(events, events, events, need_weights=False)[0]).mT
        for convolution in self.convolutions:
            features = torch.cat([features, convolution(features).relu()], dim=1)
        return self.transition(features).tanh().mT


class SegmentScorer(nn.Module):
    def __init__(self, settings: SmallSettings) -> None:
        super().__init__()
        width = settings.hidden_size
        self.chain, self.segments = ChainLstm(settings), Segments(width)
        self.to_events, self.to_segments = OptionAttention(width), OptionAttention(width)
        self.score = nn.Sequential(nn.Linear(5 * width, width), nn.Tanh(), nn.Linear(width, 1), nn.Sigmoid())

    def forward(self, context: Tensor, options: Tensor) -> Tensor:
        events, options = self.chain(context, options)
        segments = self.segments(events)
        attended = [self.to_events(events, options) @ events, self.to_segments(segments, options) @ segments]
        return self.score(torch.cat([options, *attended, *(options * part for part in attended)], dim=-1))[..., 0]


class SamNet(MarginModel):
    @staticmethod
    def new_scorer(settings: SmallSettings) -> nn.Module:
        return SegmentScorer(settings)
