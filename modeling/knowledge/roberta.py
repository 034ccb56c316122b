"""RoBERTa on the chain of events and one option, with no knowledge."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from modeling.data.dataset import Example, Prompt, TrainingData
from modeling.data.parsing import EventReader
from modeling.knowledge.encoding import PhraseEncoder, Tokens, distinct, load_encoder
from modeling.knowledge.settings import RobertaSettings
from modeling.pretrained import Backbone, rebuild_backbone
from modeling.training.journal import MAIN_PHASE, Journal
from modeling.training.neural import NeuralModel
from modeling.training.phases import Phase, by_length

_PARSER_FOLDER = "parser"
_SCORING_BATCH = 256


class ChainModel(NeuralModel):
    """What the four RoBERTa models share."""

    settings: RobertaSettings

    def __init__(self, settings: RobertaSettings, backbone: Backbone, reader: EventReader, **heads: nn.Module) -> None:
        super().__init__(settings, backbone, nn.ModuleDict({"encoder": backbone.transformer, **heads}))
        self.reader, self.encoder = reader, PhraseEncoder(backbone, settings.max_tokens)

    @abstractmethod
    def option_scores(self, prompts: Sequence[Prompt]) -> Tensor:
        """(prompts, options)"""

    def save(self, folder: Path) -> None:
        super().save(folder)
        self.reader.save(folder / _PARSER_FOLDER)

    def phases(self, data: TrainingData, journal: Journal) -> list[Phase]:
        journal.report("Tokenising")
        lengths = {example: max(map(len, self.chains(example.prompt))) for example in data.train}
        epoch = partial(by_length, data.train, lengths.__getitem__, self.settings.batch_size)
        return [Phase(MAIN_PHASE, self.settings.steps, epoch, self.losses)]

    def losses(self, batch: list[Example]) -> dict[str, Tensor]:
        scores = self.option_scores([example.prompt for example in batch])
        return {"script": functional.cross_entropy(scores, self.answers(batch))}

    def logits(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        return [row for batch in scoring_batches(prompts) for row in self.option_scores(batch).tolist()]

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
        return cls(settings, load_encoder(settings, training_phrases(data, reader)), reader)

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


def scoring_batches(prompts: Sequence[Prompt]) -> Iterator[Sequence[Prompt]]:
    return (prompts[start : start + _SCORING_BATCH] for start in range(0, len(prompts), _SCORING_BATCH))


def read_events(settings: RobertaSettings, data: TrainingData, journal: Journal) -> EventReader:
    reader, having, total = EventReader(settings.parser), 0, 0
    for done, text in enumerate(data.texts):
        if settings.parser and data.has_documents:
            journal.report("Parsing", done, len(data.texts))
        having += sum(event.has_arguments for event in reader.events(text))
        total += len(reader.events(text))
    if having:
        journal.note(f"{having / total:.0%} of the training events have a subject or an object.")
    else:
        journal.note("No event has a subject or an object, so each is only its trigger. A `parser` can find them.")
    return reader


def saved_reader(settings: RobertaSettings, folder: Path) -> EventReader:
    return EventReader(folder / _PARSER_FOLDER if settings.parser else "")


def training_phrases(data: TrainingData, reader: EventReader) -> Iterator[str]:
    return (event.phrase for text in data.texts for event in reader.events(text))
