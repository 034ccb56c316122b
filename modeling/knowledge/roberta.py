"""RoBERTa on the chain of events and one option, with no knowledge."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn

from modeling.batching import distinct
from modeling.data.dataset import Prompt, TrainingData
from modeling.data.parsing import EventReader
from modeling.knowledge.encoding import PhraseEncoder, Tokens, chain_encoder
from modeling.knowledge.settings import RobertaSettings
from modeling.pretrained import Backbone, rebuild_backbone
from modeling.training.event_reading import PARSER_FOLDER, read_events, saved_reader, training_phrases
from modeling.training.journal import Journal
from modeling.training.neural import NeuralModel
from modeling.training.questions import QuestionModel


class ChainModel(NeuralModel, QuestionModel):
    """What the four RoBERTa models share."""

    settings: RobertaSettings

    def __init__(self, settings: RobertaSettings, backbone: Backbone, reader: EventReader, **heads: nn.Module) -> None:
        super().__init__(settings, backbone, nn.ModuleDict({"encoder": backbone.transformer, **heads}))
        self.reader, self.encoder = reader, PhraseEncoder(backbone, settings.max_tokens)

    def save(self, folder: Path) -> None:
        super().save(folder)
        self.reader.save(folder / PARSER_FOLDER)

    def length(self, prompt: Prompt) -> int:
        return max(map(len, self.chains(prompt)))

    def phrases(self, prompt: Prompt, events: Iterable[int]) -> list[str]:
        return [self.reader.events(prompt.text)[event].phrase for event in events]

    def chains(self, prompt: Prompt) -> list[Tokens]:
        context = self.phrases(prompt, prompt.context)
        return [self.encoder.chain(context, option) for option in self.phrases(prompt, prompt.options)]


class Roberta(ChainModel):
    def __init__(self, settings: RobertaSettings, backbone: Backbone, reader: EventReader) -> None:
        self._score = nn.Linear(backbone.transformer.config.hidden_size, 1)
        super().__init__(settings, backbone, reader, score=self._score)

    @classmethod
    def for_training(cls, settings: RobertaSettings, data: TrainingData, journal: Journal) -> Self:
        reader = read_events(settings, data, journal)
        return cls(settings, chain_encoder(settings, training_phrases(data, reader)), reader)

    @classmethod
    def load(cls, settings: RobertaSettings, folder: Path) -> Self:
        return cls(settings, rebuild_backbone(folder), saved_reader(settings, folder)).with_weights(folder)

    def option_scores(self, prompts: Sequence[Prompt]) -> Tensor:
        # Equal options are scored once, so that they tie exactly.
        chains, rows = distinct([chain for prompt in prompts for chain in self.chains(prompt)])
        states = self.encoder.encode(chains)
        # In bf16 the options' scores would often be equal.
        with torch.autocast(self.device.type, enabled=False):
            return self._score(states)[rows].reshape(len(prompts), -1)
