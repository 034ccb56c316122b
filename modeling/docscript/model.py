"""DocScript as a trainable model."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Self

import torch
from torch import Tensor
from torch.nn import functional

from annotation.errors import InputError
from modeling.config import DocScriptSettings
from modeling.data.dataset import Example, Prompt, Text, TrainingData, by_text
from modeling.docscript.long_t5 import load_long_t5
from modeling.docscript.marking import MarkedText, mark
from modeling.docscript.network import DocScriptNetwork
from modeling.docscript.targets import Targets, targets_of
from modeling.pretrained import Backbone, freeze_lower_layers, rebuild_backbone
from modeling.training.journal import Journal
from modeling.training.neural import NeuralModel


class DocScript(NeuralModel):
    settings: DocScriptSettings
    network: DocScriptNetwork

    def __init__(self, settings: DocScriptSettings, backbone: Backbone) -> None:
        super().__init__(settings, backbone, DocScriptNetwork(backbone.transformer, settings))
        self._targets: dict[Text, Targets] = {}
        self._marked = cache(self._mark)

    @classmethod
    def for_training(cls, settings: DocScriptSettings, data: TrainingData, journal: Journal) -> Self:
        backbone = load_long_t5(settings.encoder, (text.text for text in data.texts))
        for stack in (backbone.transformer.encoder, backbone.transformer.decoder):
            freeze_lower_layers(stack, settings.frozen_layers)
        model = cls(settings, backbone)
        for text in by_text(data.train + data.validation):
            model._marked(text)
        if settings.order_weight or settings.script_weight < 1:
            model._targets = {text: targets_of(text, gold) for text, gold in data.gold().items()}
        return model

    @classmethod
    def load(cls, settings: DocScriptSettings, folder: Path) -> Self:
        return cls(settings, rebuild_backbone(folder)).with_weights(folder)

    def epoch(self, examples: list[Example], random: Random) -> list[list[Example]]:
        groups = list(by_text(examples).values())
        random.shuffle(groups)
        return [random.sample(group, min(len(group), self.settings.batch_size)) for group in groups]

    def losses(self, batch: list[Example]) -> dict[str, Tensor]:
        settings, network, text = self.settings, self.network, batch[0].prompt.text
        marked, targets = self._marked(text), self._targets.get(text)
        encoded = network.reader.encode(marked)
        matrix = network.relation_matrix(marked, encoded)
        scores = self._option_scores(matrix, [example.prompt for example in batch])
        parts = {"script": settings.script_weight * functional.cross_entropy(scores, self.answers(batch))}
        if targets and settings.script_weight < 1 and len(targets.types) > 1:
            parts["transport"] = (1 - settings.script_weight) * network.graph_loss(matrix, marked, encoded, targets)
        if targets and settings.order_weight and targets.known.any():
            parts["order"] = settings.order_weight * network.order_loss(matrix, targets)
        return parts

    def logits(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        asked: dict[Text, list[Prompt]] = {}
        for prompt in prompts:
            asked.setdefault(prompt.text, []).append(prompt)
        scores: dict[Prompt, list[float]] = {}
        for text, group in asked.items():
            marked = self._marked(text)
            matrix = self.network.relation_matrix(marked, self.network.reader.encode(marked))
            scores.update(zip(group, self._option_scores(matrix, group).tolist(), strict=True))
        return [scores[prompt] for prompt in prompts]

    def _option_scores(self, matrix: Tensor, prompts: list[Prompt]) -> Tensor:
        last = torch.tensor([prompt.context[-1] for prompt in prompts], device=self.device)
        options = torch.tensor([prompt.options for prompt in prompts], device=self.device)
        return self.network.option_scores(matrix, last, options)

    def _mark(self, text: Text) -> MarkedText:
        if len(text.events) > self.settings.max_events:
            raise InputError(
                f"{text.id} has {len(text.events):,} events, and `max_events` is {self.settings.max_events:,}. "
                "Split the document, or raise the setting if there is memory for a matrix of all its event pairs."
            )
        return mark(text, self.backbone.tokenizer)
