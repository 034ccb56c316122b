"""What a run keeps on disk in order to resume, and its best weights. Only trained weights are stored."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from torch import Tensor, nn


@dataclass
class Position:
    phase: int = 0
    step: int = 0  # within the phase
    best_step: int = 0
    best_accuracy: float = -1.0
    validations_since_best: int = 0
    seconds: float = 0


class Checkpoints:
    def __init__(self, path: Path, layers: nn.Module, accelerator: Accelerator) -> None:
        self._path, self._layers, self._accelerator = path, layers, accelerator

    def position(self) -> Position:
        return Position(**self._read(self._path)["position"]) if self._path.exists() else Position()

    def restore(self, optimiser: torch.optim.Optimizer) -> None:
        state = self._read(self._path, mapped=False)
        self._layers.load_state_dict(state["weights"], strict=False)
        optimiser.load_state_dict(state["optimiser"])
        if self._accelerator.scaler:
            self._accelerator.scaler.load_state_dict(state["scaler"])

    def save(self, position: Position, optimiser: torch.optim.Optimizer) -> None:
        """The former best is removed last, so a checkpoint's own best is there wherever this is cut off."""
        if not self._accelerator.is_main_process:
            return
        best, scaler = self._best_path(position), self._accelerator.scaler
        if position.best_step == position.step:
            self._write(best, self._weights())
        state = {"position": asdict(position), "weights": self._weights(), "optimiser": optimiser.state_dict()}
        self._write(self._path, state | {"scaler": scaler.state_dict() if scaler else {}})
        for former in set(self._path.parent.glob("best-*.pt")) - {best}:
            former.unlink()

    def restore_best(self, position: Position) -> None:
        self._layers.load_state_dict(self._read(self._best_path(position)), strict=False)

    def _best_path(self, position: Position) -> Path:
        return self._path.with_name(f"best-{position.best_step}.pt")

    def _weights(self) -> dict[str, Tensor]:
        return {name: weight.detach() for name, weight in self._layers.named_parameters() if weight.requires_grad}

    @staticmethod
    def _read(path: Path, mapped: bool = True) -> Any:
        return torch.load(path, map_location="cpu", weights_only=True, mmap=mapped)

    @staticmethod
    def _write(path: Path, content: Any) -> None:
        path.parent.mkdir(exist_ok=True)
        scratch = path.with_suffix(".partial")
        try:
            with scratch.open("wb") as file:  # given a name, torch would hide why a write fails
                torch.save(content, file)
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
