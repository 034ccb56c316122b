"""BERT and LongT5: read the document with the question marked in it, and score each option at its marker."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary

import torch
from torch import Tensor, nn

from annotation.errors import InputError
from modeling.baselines.settings import BertSettings, LongT5Settings
from modeling.config import TINY_ENCODER
from modeling.data.dataset import Prompt, Text, TrainingData
from modeling.docscript.backbones import document_reader, tiny_long_t5
from modeling.docscript.marking import MARKER_SYMBOLS, MarkedText, mark
from modeling.docscript.reader import Reader
from modeling.docscript.settings import ReadingSettings
from modeling.pretrained import Backbone, freeze_lower_layers, load_encoder, rebuild_backbone
from modeling.training.journal import Journal
from modeling.training.neural import NeuralModel
from modeling.training.questions import QuestionModel


class MarkedModel(NeuralModel, QuestionModel):
    settings: BertSettings

    def __init__(self, settings: BertSettings, backbone: Backbone) -> None:
        self._reader = Reader(backbone, ReadingSettings(window_tokens=settings.max_tokens, read_trigger=False))
        self._score = nn.Linear(self._reader.width, 1)
        super().__init__(settings, backbone, nn.ModuleDict({"reader": self._reader, "score": self._score}))
        self._marked: WeakKeyDictionary[Text, MarkedText] = WeakKeyDictionary()

    @property
    def ranks_any_number(self) -> bool:
        return False

    @staticmethod
    @abstractmethod
    def new_backbone(settings: Any, texts: Iterable[str]) -> Backbone: ...

    @classmethod
    def for_training(cls, settings: BertSettings, data: TrainingData, journal: Journal) -> Self:
        model = cls(settings, cls.new_backbone(settings, (text.text for text in data.texts)))
        if cut := sum(len(model.marked(text).tokens) > model._reader.window for text in data.texts):
            journal.note(
                f"{cut:,} of {len(data.texts):,} training documents are longer than {model._reader.window:,} tokens. "
                "For each question, the model reads that many, nearest to its events."
            )
        return model

    @classmethod
    def load(cls, settings: BertSettings, folder: Path) -> Self:
        return cls(settings, rebuild_backbone(folder)).with_weights(folder)

    def marked(self, text: Text) -> MarkedText:
        if text not in self._marked:
            self.settings.require_within_limits(text)
            self._marked[text] = mark(text, self.backbone.tokenizer)
        return self._marked[text]

    def excerpt(self, prompt: Prompt) -> MarkedText:
        """Its events are the context's and then the options."""
        whole = self.marked(prompt.text).for_question(prompt)
        return whole.excerpt((*prompt.context, *prompt.options), self._reader.window)

    def option_scores(self, prompts: Sequence[Prompt]) -> Tensor:
        states = torch.stack([self._reader(self.excerpt(p)).events[len(p.context) :] for p in prompts])
        # In bf16 the options' scores would often be equal.
        with torch.autocast(self.device.type, enabled=False):
            return self._score(states.float())[..., 0]


class Bert(MarkedModel):
    @staticmethod
    def new_backbone(settings: BertSettings, texts: Iterable[str]) -> Backbone:
        return load_encoder(settings.encoder, settings.frozen_layers, settings.max_tokens, [*MARKER_SYMBOLS, *texts])


class LongT5(MarkedModel):
    @staticmethod
    def new_backbone(settings: LongT5Settings, texts: Iterable[str]) -> Backbone:
        name = settings.encoder
        backbone = tiny_long_t5(texts) if name == TINY_ENCODER else document_reader(name, settings.local_radius)
        if not backbone.transformer.config.is_encoder_decoder:
            raise InputError(f"longt5 needs a LongT5 or a T5, and {name!r} is neither. `bert` takes any encoder.")
        freeze_lower_layers(backbone.transformer.encoder, settings.frozen_layers)
        return backbone
