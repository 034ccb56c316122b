"""Takes one optimiser step, over all processes and accumulated batches."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object
from torch import Tensor, nn

from annotation.errors import InputError
from modeling.config import LoopSettings
from modeling.training.journal import Metric
from modeling.training.phases import Phase

_WARM_UP_SHARE = 0.06


class _Losses(nn.Module):
    """accelerate adds mixed precision and the exchange of gradients to a `forward`, so losses pass through one."""

    def __init__(self, layers: nn.Module) -> None:
        super().__init__()
        self.layers = layers

    def forward(self, losses: Callable[[], dict[str, Tensor]]) -> dict[str, Tensor]:
        return losses()


class Stepper:
    """For one phase, which gets an optimiser and a schedule of its own."""

    def __init__(
        self, phase: Phase, layers: nn.Module, pretrained: nn.Module, settings: LoopSettings, accelerator: Accelerator
    ) -> None:
        self._phase, self._settings, self._accelerator = phase, settings, accelerator
        self._peak_rates = settings.peak_rates
        known = set(pretrained.parameters())
        trained = [weight for weight in layers.parameters() if weight.requires_grad]
        groups = [{"params": [w for w in trained if (w in known) is wanted]} for wanted in (True, False)]
        self._losses, self.optimiser = accelerator.prepare(_Losses(layers), torch.optim.AdamW(groups, fused=True))

    def take(self, step: int, batches: Sequence[Any]) -> Metric:
        """Every process is given all of the step's batches, and takes its share."""
        accelerator, own = self._accelerator, []
        for group, peak in zip(self.optimiser.param_groups, self._peak_rates, strict=True):
            group["lr"] = peak * _schedule(step, self._phase.steps)
        self._losses.train()
        for number in range(accelerator.process_index, len(batches), accelerator.num_processes):
            # Seeded by its place alone, so neither a restart nor the number of processes changes it.
            torch.manual_seed(Random(f"{self._settings.seed} {self._phase.name} {step} {number}").getrandbits(63))
            with accelerator.accumulate(self._losses):
                own.append(self._backward(batches[number]))
        parts: Counter[str] = Counter()
        for measured in gather_object(own):
            parts.update({name: value / len(batches) for name, value in measured.items()})
        loss = math.fsum(parts.values())
        norm = accelerator.clip_grad_norm_(self._losses.parameters(), 1.0)
        # In fp16 an overflowing gradient is routine: the scaler skips that step.
        if not math.isfinite(loss) or not (accelerator.scaler or norm.isfinite()):
            raise InputError(self._advice(step))
        self.optimiser.step()
        self.optimiser.zero_grad()
        rounded = {name: round(value, 5) for name, value in parts.items()}
        return Metric(phase=self._phase.name, step=step, loss=round(loss, 5), parts=rounded)

    def _backward(self, batch: Any) -> dict[str, float]:
        parts = self._losses(lambda: self._phase.losses(batch))
        self._accelerator.backward(torch.stack(list(parts.values())).sum())
        return {name: value.item() for name, value in parts.items()}

    def _advice(self, step: int) -> str:
        mixed = "" if self._accelerator.mixed_precision == "no" else ", or with `precision` set to fp32"
        rates = " and ".join(f"`{name}`" for name in sorted(dict(self._settings), key=len) if "learning_rate" in name)
        return (
            f"The loss or its gradient stopped being a number at step {step} of {self._phase.name.lower()}. "
            f"Train anew with a lower {rates}{mixed}."
        )


def _schedule(step: int, steps: int) -> float:
    """Rises linearly, then falls linearly."""
    warm_up = max(1, round(steps * _WARM_UP_SHARE))
    return min(step / warm_up, (steps - step + 1) / (steps - warm_up + 1))
