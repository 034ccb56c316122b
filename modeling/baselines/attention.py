"""Attention of each option over the context."""

from torch import Tensor, nn


class OptionAttention(nn.Module):
    """softmax over i of w . tanh(A c_i + B o + b), as (batch, options, context).

    Takes the context (batch, context, width) and the options (batch, options, width).
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.context, self.option = nn.Linear(width, width), nn.Linear(width, width, bias=False)
        self.weight = nn.Linear(width, 1, bias=False)

    def forward(self, context: Tensor, options: Tensor) -> Tensor:
        joint = (self.context(context)[:, None] + self.option(options)[:, :, None]).tanh()
        return self.weight(joint)[..., 0].softmax(dim=-1)


def distances(context: Tensor, options: Tensor) -> Tensor:
    """(batch, options, context). The root has no gradient at zero, where an option equals a context event."""
    return ((options[:, :, None] - context[:, None]).square().sum(dim=-1) + 1e-6).sqrt()
