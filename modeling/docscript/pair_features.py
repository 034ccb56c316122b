"""The paper's three features of an event pair (section 5.3)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from modeling.docscript.settings import PairSettings


class PairFeatures(nn.Module):
    """W2 F, where F(i, j) = [h_i * h_j ; cos(h_i, h_j) ; h_i W1 h_j].

    Takes (events, size) and gives (events, events, channels). With no feature on, F(i, j) = [h_i ; h_j].
    """

    def __init__(self, settings: PairSettings) -> None:
        super().__init__()
        size = settings.event_size
        self._widths = [size * settings.product_feature, int(settings.cosine_feature), settings.bilinear_features]
        forms = torch.randn(settings.bilinear_features, size, size) / size
        self.bilinear = nn.Parameter(forms, requires_grad=bool(len(forms)))
        self.mix = nn.Linear(sum(self._widths) or 2 * size, settings.channels)

    def forward(self, events: Tensor) -> Tensor:
        if not any(self._widths):
            first, second = (events @ half.T for half in self.mix.weight.chunk(2, dim=1))
            return first[:, None] + second + self.mix.bias
        # Both the product and the bilinear term are linear in h_i h_j', so W2 folds into one form for each
        # channel, and F itself, which is wide, is never built.
        product, cosine, bilinear = self.mix.weight.split(self._widths, dim=1)
        forms = torch.einsum("ck,kde->cde", bilinear, self.bilinear)
        if self._widths[0]:
            forms = forms + product.diag_embed()
        cells = torch.einsum("ice,je->ijc", torch.einsum("id,cde->ice", events, forms), events) + self.mix.bias
        if self._widths[1]:
            unit = functional.normalize(events, dim=-1)
            cells = cells + (unit @ unit.T)[..., None] * cosine[:, 0]
        return cells
