"""RoBERTa with Representation Fusion as a trainable model."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Self

import torch
import transformers
from torch import Tensor, nn
from torch.nn import functional

from annotation.errors import InputError
from modeling.config import TINY_ENCODER, FusionSettings
from modeling.data.dataset import Example, Prompt, Text, TrainingData, by_text
from modeling.data.events import event_of
from modeling.knowledge.fusion import Fusion
from modeling.knowledge.index import EventIndex
from modeling.knowledge.retrieval import retrieve
from modeling.knowledge.triples import RELATIONS, Triple, from_training_graphs
from modeling.pretrained import (
    Backbone,
    download_backbone,
    freeze_lower_layers,
    rebuild_backbone,
    tiny_backbone,
)
from modeling.training.journal import MAIN_PHASE, Journal
from modeling.training.neural import NeuralModel
from modeling.training.phases import Phase, by_length

_KNOWLEDGE_FILE = "knowledge.jsonl"
_SEPARATOR = " ## "
_SCORING_BATCH = 32


class RobertaFusion(NeuralModel):
    settings: FusionSettings

    def __init__(self, settings: FusionSettings, backbone: Backbone, index: EventIndex) -> None:
        self._fusion = Fusion(backbone.transformer.config.hidden_size)
        super().__init__(settings, backbone, nn.ModuleDict({"encoder": backbone.transformer, "fusion": self._fusion}))
        self._index = index
        self._triples = cache(self._retrieve)
        # The candidate comes last, so it is never what gets cut.
        backbone.tokenizer.truncation_side = "left"

    @classmethod
    def for_training(cls, settings: FusionSettings, data: TrainingData, journal: Journal) -> Self:
        backbone = _load_encoder(settings, data)
        freeze_lower_layers(backbone.transformer, settings.frozen_layers)
        journal.report("Indexing event knowledge")
        model = cls(settings, backbone, EventIndex(from_training_graphs(data)))
        texts = list(by_text(data.validation)) or data.texts
        found = [bool(model._triples(text, event)) for text in texts for event in range(len(text.events))]
        journal.note(
            f"Knowledge: {len(model._index):,} triples from the training graphs. {sum(found) / len(found):.0%} of "
            f"the {'validation' if data.validation else 'training'} events found some."
        )
        if not any(any(event_of(mention)[1:]) for text in data.texts for mention in text.events):
            journal.note("No subjects or objects are annotated, so each event is only its trigger.")
        return model

    def save(self, folder: Path) -> None:
        super().save(folder)
        self._index.save(folder / _KNOWLEDGE_FILE)

    @classmethod
    def load(cls, settings: FusionSettings, folder: Path) -> Self:
        return cls(settings, rebuild_backbone(folder), EventIndex.load(folder / _KNOWLEDGE_FILE)).with_weights(folder)

    def phases(self, data: TrainingData, journal: Journal) -> list[Phase]:
        epoch = partial(by_length, data.train, _chain_length, self.settings.batch_size)
        return [Phase(MAIN_PHASE, self.settings.steps, epoch, self.losses)]

    def losses(self, batch: list[Example]) -> dict[str, Tensor]:
        scores = self._option_scores([example.prompt for example in batch])
        return {"script": functional.cross_entropy(scores, self.answers(batch))}

    def logits(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        batches = (prompts[start : start + _SCORING_BATCH] for start in range(0, len(prompts), _SCORING_BATCH))
        return [row for batch in batches for row in self._option_scores(batch).tolist()]

    def _option_scores(self, prompts: Sequence[Prompt]) -> Tensor:
        # Each distinct chain and event is encoded once, which also makes equal options tie exactly.
        chains: dict[tuple[str, frozenset[Triple]], int] = {}
        rows = []
        for prompt in prompts:
            for option in prompt.options:
                chain = (*prompt.context, option)
                sequence = _SEPARATOR.join(event_of(prompt.text.events[event]).phrase for event in chain)
                knowledge = frozenset(triple for event in chain for triple in self._triples(prompt.text, event))
                rows.append(chains.setdefault((sequence, knowledge), len(chains)))
        triples = sorted({triple for _, knowledge in chains for triple in knowledge})
        phrases = sorted({event.phrase for triple in triples for event in (triple.head, triple.tail)})
        number = {phrase: index for index, phrase in enumerate(phrases)}
        table = [(number[t.head.phrase], RELATIONS.index(t.relation), number[t.tail.phrase]) for t in triples]
        retrieved = [[triple in knowledge for triple in triples] for _, knowledge in chains]
        sequences = self._encode([sequence for sequence, _ in chains])
        scores = self._fusion(
            sequences,
            self._encode(phrases) if phrases else sequences[:0],
            torch.tensor(table, dtype=torch.long, device=self.device).reshape(-1, 3),
            torch.tensor(retrieved, dtype=torch.bool, device=self.device),
        )
        return scores[rows].reshape(len(prompts), -1)

    def _encode(self, phrases: list[str]) -> Tensor:
        inputs = self.backbone.tokenizer(
            phrases, padding=True, truncation=True, max_length=self.settings.max_tokens, return_tensors="pt"
        ).to(self.device)
        output = self.backbone.transformer(input_ids=inputs["input_ids"], attention_mask=inputs["attention_mask"])
        return output.last_hidden_state[:, 0]

    def _retrieve(self, text: Text, event: int) -> list[Triple]:
        return retrieve(self._index, event_of(text.events[event]), text.fingerprint, self.settings.triples_per_event)


def _chain_length(example: Example) -> int:
    """Of its longest sequence, in characters."""
    prompt = example.prompt
    lengths = [len(event_of(prompt.text.events[event]).phrase) for event in (*prompt.context, *prompt.options)]
    return sum(lengths[: len(prompt.context)]) + max(lengths[len(prompt.context) :])


def _load_encoder(settings: FusionSettings, data: TrainingData) -> Backbone:
    if settings.encoder == TINY_ENCODER:
        config = transformers.RobertaConfig(
            hidden_size=32,
            num_hidden_layers=1,
            num_attention_heads=2,
            intermediate_size=64,
            max_position_embeddings=settings.max_tokens + 2,
            initializer_range=0.2,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        lemmas = [event_of(mention).lemmatised().phrase for text in data.texts for mention in text.events]
        return tiny_backbone(config, [_SEPARATOR, *lemmas, *(text.text for text in data.texts)])
    backbone = download_backbone(settings.encoder, alternative="FacebookAI/roberta-base")
    if backbone.transformer.config.is_encoder_decoder or backbone.tokenizer.pad_token is None:
        raise InputError(
            f"roberta-fusion needs an encoder such as RoBERTa or BERT, and {settings.encoder!r} is not one."
        )
    return backbone
