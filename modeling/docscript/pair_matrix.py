"""The event-pair feature matrix (section 5.3)."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class PairFeatures(nn.Module):
    """W2 F, where F(i, j) = [h_i * h_j ; cos(h_i, h_j) ; h_i W1 h_j].

    Takes (events, size) and gives (events, events, channels). Only the bilinear term can tell (i, j) from
    (j, i), so W1 has one slice for each channel rather than the paper's one in all.
    """

    def __init__(self, size: int, channels: int) -> None:
        super().__init__()
        self.bilinear = nn.Parameter(torch.randn(channels, size, size) / size)
        self.mix = nn.Linear(size + 1 + channels, channels)

    def forward(self, events: Tensor) -> Tensor:
        unit = functional.normalize(events, dim=-1)
        product = events[:, None] * events[None]
        cosine = (unit @ unit.T)[..., None]
        bilinear = torch.einsum("ice,je->ijc", torch.einsum("id,cde->ice", events, self.bilinear), events)
        return self.mix(torch.cat([product, cosine, bilinear], dim=-1))
