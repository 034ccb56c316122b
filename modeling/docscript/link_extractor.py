"""Predicts temporal and causal links between given events: the noisy graph of section 5.4."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from modeling.docscript.link_labels import LABEL_SETS, Labels
from modeling.docscript.pair_matrix import PairMatrix
from modeling.docscript.settings import PairSettings

FOLDS = 3
_LEARNING_RATE = 3e-3


class LinkExtractor(nn.Module):
    """A small head on a frozen transformer's event vectors, which are (events, width) for each document."""

    def __init__(self, width: int, names: Iterable[str] = LABEL_SETS) -> None:
        super().__init__()
        settings = PairSettings(unet=False)
        self.pair_matrix = PairMatrix(width, settings)
        self.heads = nn.ModuleDict({name: nn.Linear(settings.channels + 2, len(LABEL_SETS[name])) for name in names})

    def forward(self, events: Tensor) -> dict[str, Tensor]:
        """(events, events, labels) for each label set. (i, j) and (j, i) always agree."""
        pairs = self.pair_matrix(events)
        features = torch.cat([functional.gelu(pairs.cells), torch.stack([pairs.prior, pairs.prior.T], dim=-1)], dim=-1)
        logits = {name: head(features) for name, head in self.heads.items()}
        return {name: own + own.transpose(0, 1)[..., LABEL_SETS[name].backwards] for name, own in logits.items()}

    def fit(
        self, documents: Sequence[Tensor], gold: Sequence[Labels], steps: int, report: Callable[[int], None]
    ) -> "LinkExtractor":
        device = documents[0].device
        weights = {name: _label_weights(name, gold).to(device) for name in self.heads}
        optimiser = torch.optim.AdamW(self.to(device).train().parameters(), _LEARNING_RATE, fused=True)
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, steps)
        for step, number in enumerate(torch.randint(len(documents), (steps,)).tolist()):
            report(step)
            losses = []
            for name, logits in self(documents[number]).items():
                wanted = gold[number][name].to(device, torch.long, copy=True).fill_diagonal_(-1).flatten()
                losses.append(functional.cross_entropy(logits.flatten(0, 1), wanted, weights[name], ignore_index=-1))
            optimiser.zero_grad()
            torch.stack(losses).sum().backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimiser.step()
            schedule.step()
        return self.eval()

    @torch.no_grad()
    def predict(self, events: Tensor) -> Labels:
        return {name: own.argmax(dim=-1).fill_diagonal_(0).to("cpu", torch.uint8) for name, own in self(events).items()}


def _label_weights(name: str, gold: Sequence[Labels]) -> Tensor:
    """Rare labels count for more, or "no link" would win every causal pair, and every pair of a contract."""
    counts = torch.stack([labels[name].flatten().bincount(minlength=len(LABEL_SETS[name])) for labels in gold])
    return counts.sum(dim=0).clamp(min=1).float().rsqrt()


def predict_out_of_fold(
    documents: Sequence[Tensor], gold: Sequence[Labels], steps: int, report: Callable[[int, int], None]
) -> list[Labels]:
    """Each document's labels come from an extractor that never saw it. Needs two documents or more."""
    folds = min(FOLDS, len(documents))
    predicted: dict[int, Labels] = {}

    def report_step(fold: int, step: int) -> None:
        report(fold * steps + step, folds * steps)

    for fold in range(folds):
        others = [number for number in range(len(documents)) if number % folds != fold]
        extractor = LinkExtractor(documents[0].shape[1])
        extractor.fit([documents[n] for n in others], [gold[n] for n in others], steps, partial(report_step, fold))
        predicted |= {number: extractor.predict(documents[number]) for number in range(fold, len(documents), folds)}
    return [predicted[number] for number in range(len(documents))]
