"""The layers that DocScript scores with."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from modeling.docscript.pair_matrix import PairMatrix, Pairs
from modeling.docscript.reader import Reader
from modeling.docscript.settings import DocScriptSettings
from modeling.pretrained import Backbone


class DocScriptNetwork(nn.Module):
    def __init__(self, backbone: Backbone, settings: DocScriptSettings) -> None:
        super().__init__()
        self._head = settings.head
        self.reader = Reader(backbone, settings)
        self.pair_matrix = PairMatrix(self.reader.width, settings)
        # Two numbers a cell: "j is the next event after i", and "i precedes j".
        self.head = nn.Sequential(nn.GELU(), nn.Linear(settings.channels, 2))

    def precedence(self, pairs: Pairs) -> Tensor:
        """(events, events): the logit of "i precedes j"."""
        return self.head(pairs.cells)[..., 1].float() + pairs.prior

    def option_scores(self, pairs: Pairs, last: Tensor, options: Tensor) -> Tensor:
        """(questions, options), from each question's last context event (questions,) and its options."""
        if self._head == "cell":
            return self.head(pairs.cells[last[:, None], options])[..., 0].float()
        return soonest_scores(self.precedence(pairs), last, options)


def soonest_scores(precedes: Tensor, last: Tensor, options: Tensor) -> Tensor:
    """log P(last < o) + the sum over other options z of log(1 - P(last < z) P(z < o))."""
    after_last = precedes[last[:, None], options]
    comes_between = after_last.sigmoid()[:, :, None] * precedes[options[:, :, None], options[:, None]].sigmoid()
    others = ~torch.eye(options.shape[1], dtype=torch.bool, device=options.device)
    return functional.logsigmoid(after_last) + torch.log1p(-0.999999 * comes_between * others).sum(dim=1)
