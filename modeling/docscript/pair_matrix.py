"""From the transformer's event vectors to the event-pair relation matrix (section 5.3)."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from modeling.docscript.order_prior import OrderPrior
from modeling.docscript.pair_features import PairFeatures
from modeling.docscript.settings import PairSettings
from modeling.docscript.unet import UNet


@dataclass(frozen=True)
class Pairs:
    cells: Tensor  # (events, events, channels): the paper's E-hat
    prior: Tensor  # (events, events), zero when both of its switches are off


class PairMatrix(nn.Module):
    def __init__(self, width: int, settings: PairSettings) -> None:
        super().__init__()
        self.project = nn.Sequential(
            nn.LayerNorm(width), nn.Dropout(settings.dropout), nn.Linear(width, settings.event_size)
        )
        # As in attention: the product of two events then starts with a variance near 1.
        self._scale = settings.event_size**-0.25
        self.features = PairFeatures(settings)
        self.prior = OrderPrior(settings)
        self.from_prior = nn.Linear(3, settings.channels) if settings.time_line or settings.text_distance else None
        self._sees_text_order = settings.text_distance
        self.unet = UNet(settings.channels) if settings.unet else nn.Identity()

    def forward(self, events: Tensor) -> Pairs:
        events = self.project(events)
        cells, prior = self.features(events * self._scale), self.prior(events)
        if self.from_prior is not None:
            later = torch.full_like(prior, self._sees_text_order).triu(1)
            cells = cells + self.from_prior(torch.stack([prior, prior.T, later - later.T], dim=-1))
        return Pairs(self.unet(cells), prior)
