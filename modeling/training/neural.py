"""The base of all models that learn by gradient descent."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, Self

import torch
from safetensors.torch import load_model, save_model
from torch import Tensor, nn

from modeling.config import NeuralSettings
from modeling.data.dataset import Example, Prompt, TrainingData
from modeling.interface import Model
from modeling.pretrained import Backbone
from modeling.training.journal import Journal
from modeling.training.loop import optimise

_WEIGHTS_FILE = "weights.safetensors"


class NeuralModel(Model):
    def __init__(self, settings: NeuralSettings, backbone: Backbone, network: nn.Module) -> None:
        self.settings, self.backbone = settings, backbone
        self.device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
        self.network = network.to(self.device)

    @classmethod
    @abstractmethod
    def for_training(cls, settings: Any, data: TrainingData, journal: Journal) -> Self: ...

    @abstractmethod
    def epoch(self, examples: list[Example], random: Random) -> list[list[Example]]:
        """The batches of one pass over the training data."""

    @abstractmethod
    def losses(self, batch: list[Example]) -> dict[str, Tensor]:
        """Weighted parts, whose sum is minimised."""

    @abstractmethod
    def logits(self, prompts: Sequence[Prompt]) -> list[list[float]]: ...

    @classmethod
    def fit(cls, settings: NeuralSettings, data: TrainingData, journal: Journal) -> Self:
        torch.manual_seed(settings.seed)
        model = cls.for_training(settings, data, journal)
        journal.notes += model.backbone.notes
        optimise(model, data, journal)
        return model

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        self.network.eval()
        with torch.no_grad():
            return self.logits(prompts)

    def save(self, folder: Path) -> None:
        self.backbone.save_description(folder)
        save_model(self.network, str(folder / _WEIGHTS_FILE))

    def with_weights(self, folder: Path) -> Self:
        load_model(self.network, folder / _WEIGHTS_FILE)
        return self

    def answers(self, batch: list[Example]) -> Tensor:
        return torch.tensor([example.answer for example in batch], device=self.device)
