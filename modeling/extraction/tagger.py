"""Marks events and times: an encoder with, for each kind, a head for the words' tags and one for the type."""

import json
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from statistics import fmean
from typing import Self

import torch
from safetensors.torch import load_model, save_model
from torch import Tensor, nn
from torch.nn import functional

from annotation.documents import Document
from annotation.errors import InputError
from annotation.stages import Layer
from annotation.suggestions import SuggestedSpan, Suggestions, suggested_span
from modeling.batching import in_batches
from modeling.evaluation.matches import Match
from modeling.extraction.interface import Suggester
from modeling.extraction.settings import TaggerSettings
from modeling.extraction.tags import KINDS, OUTSIDE, Passage, passages_of, span_scores, stretches_of, tags_of
from modeling.pretrained import Backbone, load_encoder, padded, rebuild_backbone
from modeling.training import hardware
from modeling.training.journal import MAIN_PHASE, Journal
from modeling.training.loop import Loop, Validation
from modeling.training.neural import WEIGHTS_FILE
from modeling.training.phases import Phase, by_length

Tagged = tuple[Passage, dict[str, list[tuple[int, str]]]]  # with each word's tag and type, by kind
_TYPES_FILE = "types.json"
_TOKENS_IN_A_WORD = 8
_READING_BATCH = 8
_PASSES, _FEWEST_STEPS, _MOST_STEPS = 4, 100, 1000
_TAGS = 3


class Tagger(Suggester):
    def __init__(self, settings: TaggerSettings, backbone: Backbone, types: dict[str, list[str]]) -> None:
        self.settings, self.pretrained, self._backbone, self._types = settings, backbone.transformer, backbone, types
        width = backbone.transformer.config.hidden_size
        self._heads = nn.ModuleDict({kind: nn.Linear(width, _TAGS + len(names)) for kind, names in types.items()})
        self._device = hardware.pick_device(settings)
        self.layers = nn.ModuleDict({"encoder": self.pretrained, "heads": self._heads}).to(self._device)
        unknown = [backbone.tokenizer.unk_token_id]
        self._tokenise = lru_cache(200_000)(lambda word: backbone.tokens(word)[:_TOKENS_IN_A_WORD] or unknown)

    @classmethod
    def fit(
        cls,
        layer: Layer,
        settings: TaggerSettings,
        training: Sequence[Document],
        held_out: Sequence[Document],
        journal: Journal,
    ) -> Self:
        if settings.processes > 1:
            raise InputError("The tagger trains in one process. Set `processes` to 1.")
        journal.note(hardware.describe(settings))
        types = {kind: sorted({s.type for d in training for s in d.spans if s.kind == kind}) for kind in KINDS}
        with hardware.accelerated(settings) as accelerator:
            torch.manual_seed(settings.seed)
            texts, longest = (document.text for document in training), settings.passage_tokens + 2
            backbone = load_encoder(settings.encoder, settings.frozen_layers, longest, texts)
            backbone.get_ready(settings.gradient_checkpointing, journal)
            tagger = cls(settings, backbone, {kind: names for kind, names in types.items() if names})
            passages = [tagged for document in training for tagged in tagger._tagged(document)]
            fitting = _PASSES * len(passages) // (settings.batch_size * settings.accumulation)
            steps = settings.steps or min(max(fitting, _FEWEST_STEPS), _MOST_STEPS)
            epoch = partial(by_length, passages, lambda tagged: len(tagged[0].tokens), settings.batch_size)
            validation = Validation("F1", partial(tagger._mean_f1, held_out)) if held_out else None
            Loop(tagger, [Phase(MAIN_PHASE, steps, epoch, tagger._losses)], validation, journal, accelerator).run()
        return tagger

    @torch.no_grad()
    def suggest(self, document: Document) -> Suggestions:
        self.layers.eval()
        passages, found = self._passages(document), list[SuggestedSpan]()
        if not passages:
            return Suggestions()
        words = [word for passage in passages for word in passage.words]
        states = torch.cat([self._states(batch) for batch in in_batches(passages, _READING_BATCH)])
        for kind in filter(self._types.__contains__, KINDS):
            tags, types = self._heads[kind](states).cpu().tensor_split([_TAGS], dim=1)
            chances = tags.softmax(dim=1).tolist()
            for own in stretches_of(chances):
                type_name = self._types[kind][types[own.start : own.stop].sum(dim=0).argmax()]
                confidence = 1 - fmean(chances[word][OUTSIDE] for word in own)
                found.append(suggested_span(kind, type_name, words[own[0]][0], words[own[-1]][1], confidence))
        return Suggestions(spans=sorted(found, key=lambda suggestion: suggestion.span.fragments))

    def evaluate(self, documents: Sequence[Document]) -> dict[str, Match]:
        return span_scores(documents, [[found.span for found in self.suggest(d).spans] for d in documents])

    def save(self, folder: Path) -> None:
        self._backbone.save_description(folder)
        save_model(self.layers, str(folder / WEIGHTS_FILE))
        (folder / _TYPES_FILE).write_text(json.dumps(self._types), encoding="utf-8")

    @classmethod
    def load(cls, layer: Layer, settings: TaggerSettings, folder: Path) -> Self:
        tagger = cls(settings, rebuild_backbone(folder), json.loads((folder / _TYPES_FILE).read_bytes()))
        load_model(tagger.layers, folder / WEIGHTS_FILE)
        return tagger

    def _mean_f1(self, documents: Sequence[Document]) -> float:
        return fmean([match.f1 for match in self.evaluate(documents).values() if match.gold] or [0])

    def _passages(self, document: Document) -> list[Passage]:
        return list(passages_of(document, self._tokenise, self.settings.passage_tokens))

    def _tagged(self, document: Document) -> list[Tagged]:
        passages = self._passages(document)
        words = [word for passage in passages for word in passage.words]
        tags = {kind: iter(tags_of(words, (s for s in document.spans if s.kind == kind))) for kind in self._types}
        return [(p, {kind: [next(own) for _ in p.words] for kind, own in tags.items()}) for p in passages]

    def _states(self, passages: Sequence[Passage]) -> Tensor:
        """(words, width), from each word's first token."""
        tokenizer = self._backbone.tokenizer
        start, end = tokenizer("")["input_ids"]
        ids, mask = padded([[start, *p.tokens, end] for p in passages], tokenizer.pad_token_id, self._device)
        states = self.pretrained(input_ids=ids, attention_mask=mask).last_hidden_state[:, 1:]
        return torch.cat([own[passage.firsts] for own, passage in zip(states, passages, strict=True)])

    def _losses(self, batch: list[Tagged]) -> dict[str, Tensor]:
        states, losses = self._states([passage for passage, _ in batch]), {}
        for kind, names in self._types.items():
            gold = [(tag, names.index(name) if tag else 0) for _, tags in batch for tag, name in tags[kind]]
            wanted_tags, wanted_types = torch.tensor(gold, device=self._device).T
            tags, types = self._heads[kind](states).float().tensor_split([_TAGS], dim=1)
            typing = functional.cross_entropy(types, wanted_types, reduction="none") * (wanted_tags != OUTSIDE)
            losses[kind] = functional.cross_entropy(tags, wanted_tags) + typing.mean()
        return losses
