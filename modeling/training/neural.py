"""The bases of all models that learn by gradient descent."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, Self

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object
from safetensors.torch import load_model, save_model
from torch import Tensor, nn

from modeling.config import LoopSettings, NeuralSettings
from modeling.data.dataset import Example, Prompt, TrainingData, by_text
from modeling.evaluation.accuracy import choose
from modeling.interface import Model
from modeling.pretrained import Backbone
from modeling.training import hardware
from modeling.training.journal import Journal, SilentJournal
from modeling.training.loop import Loop, Validation
from modeling.training.phases import Phase
from modeling.training.processes import alongside

WEIGHTS_FILE = "weights.safetensors"


class GradientModel(Model):
    """`network` is what scoring needs, and is saved. `layers` also holds what only training needs."""

    def __init__(self, settings: LoopSettings, network: nn.Module) -> None:
        self.settings = settings
        self.device = hardware.pick_device(settings)
        self.network = network.to(self.device)
        self.layers, self.pretrained = nn.ModuleList([network]), nn.Module()

    @classmethod
    @abstractmethod
    def for_training(cls, settings: Any, data: TrainingData, journal: Journal) -> Self: ...

    @abstractmethod
    def phases(self, data: TrainingData, journal: Journal) -> list[Phase]: ...

    @abstractmethod
    def logits(self, prompts: Sequence[Prompt]) -> list[list[float]]: ...

    @classmethod
    def fit(cls, settings: LoopSettings, data: TrainingData, journal: Journal) -> Self:
        journal.note(hardware.describe(settings))
        with alongside(settings, partial(cls.fit_in_this_process, settings, data, SilentJournal(journal.folder))):
            return cls.fit_in_this_process(settings, data, journal)

    @classmethod
    def fit_in_this_process(cls, settings: LoopSettings, data: TrainingData, journal: Journal) -> Self:
        with hardware.accelerated(settings) as accelerator:
            torch.manual_seed(settings.seed)
            model = cls.for_training(settings, data, journal)
            model.get_ready(journal)
            Loop(model, model.phases(data, journal), model.validation(data, accelerator), journal, accelerator).run()
        return model

    def get_ready(self, journal: Journal) -> None:
        """Before the first step."""

    def validation(self, data: TrainingData, accelerator: Accelerator) -> Validation | None:
        size = min(len(data.validation), self.settings.validation_questions)
        sample = Random(self.settings.seed).sample(data.validation, size)
        examples = [example for group in by_text(sample).values() for example in group]

        def accuracy() -> float:
            with accelerator.split_between_processes(examples) as own:
                scores = self.score([example.prompt for example in own])
                hits = [choose(e, row, self.settings.seed) == e.answer for e, row in zip(own, scores, strict=True)]
            return fmean(gather_object(hits))

        return Validation("accuracy", accuracy) if examples else None

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        self.layers.eval()
        with torch.no_grad():
            return self.logits(prompts)

    def save(self, folder: Path) -> None:
        save_model(self.network, str(folder / WEIGHTS_FILE))

    def with_weights(self, folder: Path) -> Self:
        load_model(self.network, folder / WEIGHTS_FILE)
        return self

    def answers(self, batch: Sequence[Example]) -> Tensor:
        return torch.tensor([example.answer for example in batch], device=self.device)


class NeuralModel(GradientModel):
    """On a pretrained transformer."""

    settings: NeuralSettings

    def __init__(self, settings: NeuralSettings, backbone: Backbone, network: nn.Module) -> None:
        super().__init__(settings, network)
        self.backbone, self.pretrained = backbone, backbone.transformer

    def get_ready(self, journal: Journal) -> None:
        self.backbone.get_ready(self.settings.gradient_checkpointing, journal)

    def save(self, folder: Path) -> None:
        self.backbone.save_description(folder)
        super().save(folder)
