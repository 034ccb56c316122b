"""A first guess at whether one event precedes another, from few parameters. Not in the paper."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from modeling.docscript.settings import PairSettings

_DOUBLINGS = 8
# Adam moves a weight by about the learning rate in a step, too little for a logit in a short run.
_DISTANCE_GAIN = 5


class OrderPrior(nn.Module):
    """Takes (events, size) in text order. Gives (events, events): the logit of "i precedes j"."""

    def __init__(self, settings: PairSettings) -> None:
        super().__init__()
        self.interval = nn.Sequential(nn.GELU(), nn.Linear(settings.event_size, 2)) if settings.time_line else None
        self.by_distance = nn.Parameter(torch.zeros(2 * _DOUBLINGS + 1, 1)) if settings.text_distance else None

    def forward(self, events: Tensor) -> Tensor:
        logits = torch.zeros(len(events), len(events), device=events.device)
        if self.interval is not None:
            start, length = self.interval(events).float().unbind(dim=1)
            logits = logits + start - (start + functional.softplus(length))[:, None]
        if self.by_distance is not None:
            places = torch.arange(len(events), device=events.device)
            apart = places - places[:, None]
            buckets = apart.sign() * (apart.abs() + 1).log2().ceil().clamp(max=_DOUBLINGS).long() + _DOUBLINGS
            logits = logits + _DISTANCE_GAIN * functional.embedding(buckets, self.by_distance)[..., 0]
        return logits
