"""The base of all models that learn by gradient descent."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

import torch
from safetensors.torch import load_model, save_model
from torch import Tensor, nn

from modeling.config import NeuralSettings
from modeling.data.dataset import Example, Prompt, TrainingData
from modeling.interface import Model
from modeling.pretrained import Backbone
from modeling.training import hardware
from modeling.training.journal import Journal, SilentJournal
from modeling.training.loop import Loop
from modeling.training.phases import Phase
from modeling.training.processes import alongside

_WEIGHTS_FILE = "weights.safetensors"


class NeuralModel(Model):
    """`network` is what scoring needs, and is saved. `layers` also holds what only training needs."""

    def __init__(self, settings: NeuralSettings, backbone: Backbone, network: nn.Module) -> None:
        self.settings, self.backbone = settings, backbone
        self.device = hardware.pick_device(settings)
        self.network = network.to(self.device)
        self.layers = nn.ModuleList([network])

    @classmethod
    @abstractmethod
    def for_training(cls, settings: Any, data: TrainingData, journal: Journal) -> Self: ...

    @abstractmethod
    def phases(self, data: TrainingData, journal: Journal) -> list[Phase]: ...

    @abstractmethod
    def logits(self, prompts: Sequence[Prompt]) -> list[list[float]]: ...

    @classmethod
    def fit(cls, settings: NeuralSettings, data: TrainingData, journal: Journal) -> Self:
        journal.note(hardware.describe(settings))
        with alongside(settings, partial(cls.fit_in_this_process, settings, data, SilentJournal(journal.folder))):
            return cls.fit_in_this_process(settings, data, journal)

    @classmethod
    def fit_in_this_process(cls, settings: NeuralSettings, data: TrainingData, journal: Journal) -> Self:
        with hardware.accelerated(settings) as accelerator:
            torch.manual_seed(settings.seed)
            model = cls.for_training(settings, data, journal)
            for note in model.backbone.notes:
                journal.note(note)
            if settings.gradient_checkpointing:
                model.backbone.checkpoint_gradients()
            Loop(model, data, journal, accelerator).run()
        return model

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        self.layers.eval()
        with torch.no_grad():
            return self.logits(prompts)

    def save(self, folder: Path) -> None:
        self.backbone.save_description(folder)
        save_model(self.network, str(folder / _WEIGHTS_FILE))

    def with_weights(self, folder: Path) -> Self:
        load_model(self.network, folder / _WEIGHTS_FILE)
        return self

    def answers(self, batch: Sequence[Example]) -> Tensor:
        return torch.tensor([example.answer for example in batch], device=self.device)
