"""DocScript as a trainable model."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from torch import Tensor

from modeling.data.dataset import Prompt, Text, TrainingData
from modeling.docscript.backbones import load_backbone
from modeling.docscript.library import Library
from modeling.docscript.network import DocScriptNetwork
from modeling.docscript.pair_matrix import Pairs
from modeling.docscript.settings import DocScriptSettings
from modeling.docscript.teacher import Teacher
from modeling.pretrained import Backbone, rebuild_backbone
from modeling.training.journal import Journal
from modeling.training.neural import NeuralModel
from modeling.training.phases import Phase


class DocScript(NeuralModel):
    settings: DocScriptSettings
    network: DocScriptNetwork

    def __init__(self, settings: DocScriptSettings, backbone: Backbone) -> None:
        super().__init__(settings, backbone, DocScriptNetwork(backbone, settings))
        self.library = Library(self.network.reader, backbone.tokenizer, settings)

    @classmethod
    def for_training(cls, settings: DocScriptSettings, data: TrainingData, journal: Journal) -> Self:
        return cls(settings, load_backbone(settings, (text.text for text in data.texts)))

    @classmethod
    def load(cls, settings: DocScriptSettings, folder: Path) -> Self:
        return cls(settings, rebuild_backbone(folder)).with_weights(folder)

    @property
    def ranks_any_number(self) -> bool:
        return self.settings.marking == "shared"

    def phases(self, data: TrainingData, journal: Journal) -> list[Phase]:
        return Teacher(self, data, journal).phases()

    def logits(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        passes: dict[Text | Prompt, list[Prompt]] = {}
        for prompt in prompts:
            passes.setdefault(prompt.text if self.settings.marking == "shared" else prompt, []).append(prompt)
        scores: dict[Prompt, list[float]] = {}
        for group in passes.values():
            pairs = self.network.pair_matrix(self.library.read(group[0]).events)
            scores.update(zip(group, self.option_scores(pairs, group).tolist(), strict=True))
        return [scores[prompt] for prompt in prompts]

    def option_scores(self, pairs: Pairs, prompts: Sequence[Prompt]) -> Tensor:
        last = torch.tensor([prompt.context[-1] for prompt in prompts], device=self.device)
        options = torch.tensor([prompt.options for prompt in prompts], device=self.device)
        return self.network.option_scores(pairs, last, options)
