"""Suggests links between a document's events: DocScript's link extractor, on a frozen encoder of its own."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Self

import torch
from safetensors.torch import load_model, save_model
from torch import Tensor, nn

from annotation.documents import Document
from annotation.errors import InputError
from annotation.stages import Layer
from annotation.suggestions import Suggestions, suggested_link
from modeling.config import TINY_ENCODER
from modeling.data.dataset import Text
from modeling.docscript.backbones import document_reader, tiny_long_t5
from modeling.docscript.link_extractor import LinkExtractor
from modeling.docscript.link_labels import LABEL_SETS
from modeling.docscript.marking import mark
from modeling.docscript.reader import Reader
from modeling.docscript.settings import ReadingSettings
from modeling.docscript.targets import RELATION_TYPES, targets_of
from modeling.evaluation.matches import Match
from modeling.extraction.interface import Suggester
from modeling.extraction.settings import LinkerSettings
from modeling.pretrained import Backbone, rebuild_backbone
from modeling.training.hardware import pick_device
from modeling.training.journal import MAIN_PHASE, Journal
from modeling.training.neural import WEIGHTS_FILE


class Linker(Suggester):
    def __init__(self, layer: Layer, settings: LinkerSettings, backbone: Backbone) -> None:
        self._layer, self._labels, self._settings, self._backbone = layer, LABEL_SETS[layer], settings, backbone
        self._reader = Reader(backbone, ReadingSettings()).requires_grad_(False)
        self._extractor = LinkExtractor(self._reader.width, [layer.value])
        self._layers = nn.ModuleList([self._reader, self._extractor]).to(pick_device(settings)).eval()

    @classmethod
    def fit(
        cls,
        layer: Layer,
        settings: LinkerSettings,
        training: Sequence[Document],
        held_out: Sequence[Document],
        journal: Journal,
    ) -> Self:
        torch.manual_seed(settings.seed)
        is_tiny = settings.encoder == TINY_ENCODER
        backbone = tiny_long_t5(d.text for d in training) if is_tiny else document_reader(settings.encoder, 0)
        backbone.get_ready(False, journal)
        linker = cls(layer, settings, backbone)
        usable = list(filter(linker._can_read, training))
        chosen = Random(settings.seed).sample(usable, min(len(usable), settings.max_documents))
        gold = [{layer.value: linker._gold(document)} for document in chosen]
        if not any(labels[layer].any() for labels in gold):
            raise InputError(
                f"The training documents have no {layer} link between two events, so there is nothing to learn."
            )
        if len(chosen) < len(training):
            journal.note(f"{len(chosen):,} of the {len(training):,} training documents were used.")
        vectors = []
        for done, document in enumerate(chosen):
            journal.report("Reading the documents", done, len(chosen))
            vectors.append(linker._vectors(document))
        linker._extractor.fit(vectors, gold, settings.steps, lambda n: journal.report(MAIN_PHASE, n, settings.steps))
        return linker

    @torch.no_grad()
    def suggest(self, document: Document) -> Suggestions:
        """Every pair that it is sure enough of. `links_to_offer` makes a few consistent ones of them."""
        events = document.events
        if not self._can_read(document):
            reason = f"Links are suggested where there are 2 to {self._settings.max_events:,} events."
            return Suggestions(withheld={self._layer: reason})
        chances, labels = self._extractor(self._vectors(document))[self._layer].softmax(dim=-1).cpu().max(dim=-1)
        graph = self._labels.graph((labels * (chances >= self._settings.least_confidence)).fill_diagonal_(0))
        found = zip(*graph.edges.tolist(), graph.types.tolist(), chances[*graph.edges].tolist(), strict=True)
        return Suggestions(
            links=[suggested_link(events[a].id, RELATION_TYPES[t].value, events[b].id, c) for a, b, t, c in found]
        )

    def evaluate(self, documents: Sequence[Document]) -> dict[str, Match]:
        usable = list(filter(self._can_read, documents))
        found = [self._extractor.predict(self._vectors(document))[self._layer] for document in usable]
        return {f"{self._layer} links": self._labels.score(list(map(self._gold, usable)), found)}

    def save(self, folder: Path) -> None:
        self._backbone.save_description(folder)
        save_model(self._layers, str(folder / WEIGHTS_FILE))

    @classmethod
    def load(cls, layer: Layer, settings: LinkerSettings, folder: Path) -> Self:
        linker = cls(layer, settings, rebuild_backbone(folder))
        load_model(linker._layers, folder / WEIGHTS_FILE)
        return linker

    def _can_read(self, document: Document) -> bool:
        return 2 <= len(document.events) <= self._settings.max_events

    def _gold(self, document: Document) -> Tensor:
        return self._labels.of(targets_of(Text.of(document), document))

    @torch.no_grad()
    def _vectors(self, document: Document) -> Tensor:
        return self._reader(mark(Text.of(document), self._backbone.tokenizer)).events
