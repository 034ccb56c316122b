"""RoBERTa with event knowledge: Tail Only, Event Template and Representation Fusion."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

import torch
from torch import Tensor

from modeling.batching import distinct, in_batches
from modeling.data.dataset import Prompt, TrainingData
from modeling.data.parsing import EventReader
from modeling.evaluation.predictions import AttendedTriple, Explanation
from modeling.knowledge.encoding import chain_encoder
from modeling.knowledge.facts import Triple
from modeling.knowledge.gathering import events_in, gather
from modeling.knowledge.integration import (
    EventTemplate,
    KnowledgeAttention,
    RepresentationFusion,
    TailOnly,
    TripleKeys,
    as_sentence,
)
from modeling.knowledge.roberta import (
    ChainModel,
)
from modeling.knowledge.settings import KnowledgeSettings
from modeling.knowledge.supply import FolderSupply, GraphSupply, Supply
from modeling.pretrained import Backbone, rebuild_backbone
from modeling.training.event_reading import read_events, saved_reader, training_phrases
from modeling.training.journal import Journal

# An option's triples, each with the place in the question of the event that first retrieved it.
Memory = dict[Triple, int]


class Attended(NamedTuple):
    """With a row for each option of each prompt."""

    scores: Tensor
    attention: Tensor
    memories: list[Memory]


class KnowledgeModel(ChainModel):
    settings: KnowledgeSettings
    keys_type: ClassVar[type[TripleKeys]]

    def __init__(
        self, settings: KnowledgeSettings, backbone: Backbone, reader: EventReader, supplies: Sequence[Supply]
    ) -> None:
        width = backbone.transformer.config.hidden_size
        self._keys = self.keys_type(width)
        self._attention = KnowledgeAttention(width, settings.scaled_attention, settings.interaction)
        super().__init__(settings, backbone, reader, triple_keys=self._keys, attention=self._attention)
        self._supplies = supplies

    @classmethod
    def for_training(cls, settings: KnowledgeSettings, data: TrainingData, journal: Journal) -> Self:
        reader = read_events(settings, data, journal)
        supplies = gather(settings, data, reader, journal)

        def sentences() -> Iterator[str]:
            for pair in events_in(data.texts, reader):
                yield from (as_sentence(triple) for supply in supplies for triple in supply.triples(*pair))

        journal.report("Loading the encoder")
        return cls(
            settings, chain_encoder(settings, chain(training_phrases(data, reader), sentences())), reader, supplies
        )

    def save(self, folder: Path) -> None:
        super().save(folder)
        for supply in self._supplies:
            supply.save(folder)

    @classmethod
    def load(cls, settings: KnowledgeSettings, folder: Path) -> Self:
        supplies: list[Supply] = [FolderSupply.load(settings, folder)] if settings.knowledge else []
        if settings.uses_training_graphs:
            supplies.append(GraphSupply.load(settings, folder))
        return cls(settings, rebuild_backbone(folder), saved_reader(settings, folder), supplies).with_weights(folder)

    def option_scores(self, prompts: Sequence[Prompt]) -> Tensor:
        return self._attend(prompts).scores.reshape(len(prompts), -1)

    def explain(self, prompts: Sequence[Prompt]) -> list[tuple[list[float], Explanation | None]]:
        self.layers.eval()
        answers: list[tuple[list[float], Explanation | None]] = []
        for batch in in_batches(prompts, self.scoring_batch):
            with torch.no_grad():
                scores, attention, memories = self._attend(batch)
            rows = zip(scores.tolist(), attention.tolist(), memories, strict=True)
            for prompt in batch:
                own_scores, weights, own_memories = zip(*(next(rows) for _ in prompt.options), strict=True)
                answers.append((list(own_scores), self._explanation(prompt, own_memories, weights)))
        return answers

    def _encode(self, phrases: Sequence[str]) -> Tensor:
        return self.encoder.encode_distinct([self.encoder.phrase(phrase) for phrase in phrases])

    def _attend(self, prompts: Sequence[Prompt]) -> Attended:
        for supply in self._supplies:
            supply.fetch(events_in({prompt.text for prompt in prompts}, self.reader))
        memories = [memory for prompt in prompts for memory in self._memories(prompt)]
        chains = (tokens for prompt in prompts for tokens in self.chains(prompt))
        inputs, rows = distinct(zip(chains, map(tuple, memories), strict=True))
        sizes = torch.tensor([len(triples) for _, triples in inputs], device=self.device)
        places = torch.arange(max(map(len, memories)), device=self.device)
        slots = torch.where(places < sizes[:, None], (sizes.cumsum(0) - sizes)[:, None] + places, -1)
        keys = self._keys([triple for _, triples in inputs for triple in triples], self._encode)
        scores, attention = self._attention(self.encoder.encode([tokens for tokens, _ in inputs]), keys, slots)
        return Attended(scores[rows], attention[rows], memories)

    def _memories(self, prompt: Prompt) -> list[Memory]:
        events = self.reader.events(prompt.text)

        def extended(memory: Memory, place: int, event: int) -> Memory:
            found = (triple for supply in self._supplies for triple in supply.triples(events[event], prompt.text))
            return memory | {triple: place for triple in found if triple not in memory}

        shared: Memory = {}
        for place, event in enumerate(prompt.context):
            shared = extended(shared, place, event)
        if not self.settings.option_knowledge:
            return [shared] * len(prompt.options)
        return [extended(shared, place, option) for place, option in enumerate(prompt.options, len(prompt.context))]

    def _explanation(self, prompt: Prompt, memories: Sequence[Memory], attention: Sequence[list[float]]) -> Explanation:
        weights: dict[tuple[Triple, int], list[float | None]] = {}
        for option, (memory, row) in enumerate(zip(memories, attention, strict=True)):
            for entry, weight in zip(memory.items(), row, strict=False):
                weights.setdefault(entry, [None] * len(memories))[option] = round(weight, 4)
        return Explanation(
            context=self.phrases(prompt, prompt.context),
            options=self.phrases(prompt, prompt.options),
            triples=[
                AttendedTriple(event=place, weights=row, **triple._asdict()) for (triple, place), row in weights.items()
            ],
        )


class RobertaTail(KnowledgeModel):
    keys_type = TailOnly


class RobertaTemplate(KnowledgeModel):
    keys_type = EventTemplate


class RobertaFusion(KnowledgeModel):
    keys_type = RepresentationFusion
