"""HeterEvent (Zheng et al. 2020): attention over a graph of a question's events and their words."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import DenseGATConv

from modeling.baselines.attention import OptionAttention
from modeling.baselines.pairs import EventGraph, PairCounts
from modeling.baselines.settings import HeterEventSettings
from modeling.baselines.small import PARTS, by_context_length
from modeling.baselines.word_vectors import words_of
from modeling.batching import distinct
from modeling.data.dataset import Prompt, TrainingData
from modeling.data.events import Event
from modeling.data.parsing import EventReader
from modeling.pretrained import Backbone, load_encoder, padded, rebuild_backbone
from modeling.training.event_reading import PARSER_FOLDER, read_events, saved_reader, training_phrases
from modeling.training.journal import Journal
from modeling.training.neural import NeuralModel
from modeling.training.questions import QuestionModel

EDGE_KINDS = ("word-word", "word-event", "event-event")
_SPOKEN_ORDER = (1, 0, 2, 3)  # subject, verb, object, prepositional object
_TOKENS_IN_A_PART = 12
_HEADS = 4


def edges_of(words: Tensor, follows: Tensor, context: int) -> Tensor:
    """(kinds, batch, nodes, nodes), where the events come first and then each one's PARTS words.

    `words` (batch, events, PARTS) numbers the lemmas, 0 for a missing part. Words are joined within an event, and to
    the same lemma elsewhere. Events are joined along the context, and where `follows` has seen them as neighbours.
    """
    batch, events, _ = words.shape
    owner, lemmas = torch.arange(events).repeat_interleave(PARTS), words.flatten(1)
    present = lemmas > 0
    related = (owner[:, None] == owner) | (lemmas[:, :, None] == lemmas[:, None])
    edges = torch.zeros(len(EDGE_KINDS), batch, events + len(owner), events + len(owner), dtype=torch.bool)
    edges[0, :, events:, events:] = related & present[:, :, None] & present[:, None]
    edges[1, :, :events, events:] = (torch.arange(events)[:, None] == owner) & present[:, None]
    edges[2, :, :events, :events] = follows
    edges[2, :, range(context - 1), range(1, context)] = True
    return edges | edges.mT


class GraphScorer(nn.Module):
    def __init__(self, encoder_width: int, settings: HeterEventSettings) -> None:
        super().__init__()
        width = settings.hidden_size
        self.project, self.pool = nn.Linear(encoder_width, width), nn.Linear(width, 1)
        self.rounds = nn.ModuleList(
            nn.ModuleList(DenseGATConv(width, width // _HEADS, _HEADS) for _ in EDGE_KINDS)
            for _ in range(settings.graph_layers)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(settings.graph_layers))
        self.attention, self.match = OptionAttention(width), nn.Linear(width, width, bias=False)

    def forward(self, words: Tensor, present: Tensor, edges: Tensor, context: int) -> Tensor:
        """`words` is (batch, events, PARTS, encoder width). An event's node starts from its words."""
        words = self.project(words).tanh()
        events = (self.pool(words).masked_fill(~present[..., None], -1e4).softmax(dim=2) * words).sum(dim=2)
        nodes = torch.cat([events, words.flatten(1, 2)], dim=1)
        for kinds, norm in zip(self.rounds, self.norms, strict=True):
            messages = [attend(nodes, own.float()) for attend, own in zip(kinds.children(), edges, strict=True)]
            nodes = norm(nodes + functional.elu(torch.stack(messages).mean(dim=0)))
        chain, options = nodes[:, : events.shape[1]].tensor_split([context], dim=1)
        attended = self.attention(chain, options) @ chain
        return (self.match(attended) * options).sum(dim=-1) / options.shape[-1] ** 0.5


class HeterEvent(NeuralModel, QuestionModel):
    def __init__(
        self, settings: HeterEventSettings, backbone: Backbone, reader: EventReader, graph: EventGraph
    ) -> None:
        self._scorer = GraphScorer(backbone.transformer.config.hidden_size, settings)
        super().__init__(settings, backbone, nn.ModuleDict({"encoder": backbone.transformer, "scorer": self._scorer}))
        self._reader, self._graph = reader, graph
        self._tokens = lru_cache(maxsize=200_000)(self._tokenise)

    @property
    def ranks_any_number(self) -> bool:
        return False

    @classmethod
    def for_training(cls, settings: HeterEventSettings, data: TrainingData, journal: Journal) -> Self:
        reader, longest = read_events(settings, data, journal), PARTS * _TOKENS_IN_A_PART + 2
        backbone = load_encoder(settings.encoder, settings.frozen_layers, longest, training_phrases(data, reader))
        return cls(settings, backbone, reader, EventGraph.of(data))

    @classmethod
    def load(cls, settings: HeterEventSettings, folder: Path) -> Self:
        graph = EventGraph(PairCounts.load(folder))
        return cls(settings, rebuild_backbone(folder), saved_reader(settings, folder), graph).with_weights(folder)

    def save(self, folder: Path) -> None:
        super().save(folder)
        self._graph.counts.save(folder)
        self._reader.save(folder / PARSER_FOLDER)

    def option_scores(self, prompts: Sequence[Prompt]) -> Tensor:
        return by_context_length(prompts, self._scores_of_alike)

    def _scores_of_alike(self, prompts: list[Prompt]) -> Tensor:
        events = [self._reader.events(p.text)[event] for p in prompts for event in (*p.context, *p.options)]
        unique, rows = distinct(events)
        states = self._encode(unique)[rows].unflatten(0, (len(prompts), -1))
        _, lemmas = distinct(["", *(word for event in events for word in words_of(event))])
        words, context = torch.tensor(lemmas[1:]).view(len(prompts), -1, PARTS), len(prompts[0].context)
        edges = edges_of(words, torch.tensor([self._graph.weights(prompt) for prompt in prompts]) > 0, context)
        return self._scorer(states, (words > 0).to(self.device), edges.to(self.device), context)

    def _encode(self, events: list[Event]) -> Tensor:
        """(events, PARTS, width): the mean state of each part's tokens, with the event read as a phrase."""
        tokens, parts = zip(*map(self._tokens, events), strict=True)
        ids, mask = padded(tokens, self.backbone.tokenizer.pad_token_id, self.device)
        states = self.backbone.transformer(input_ids=ids, attention_mask=mask).last_hidden_state
        shares = functional.one_hot(padded(parts, PARTS, self.device)[0], PARTS + 1)[..., :PARTS].to(states).mT
        return functional.normalize(shares, p=1, dim=-1) @ states

    def _tokenise(self, event: Event) -> tuple[list[int], list[int]]:
        """The tokens, and the part that each belongs to."""
        (start, end), tokens, parts = self.backbone.tokenizer("")["input_ids"], list[int](), list[int]()
        for part in _SPOKEN_ORDER:
            own = self.backbone.tokens(f" {event[part]}")[:_TOKENS_IN_A_PART] if event[part] else []
            tokens, parts = [*tokens, *own], [*parts, *[part] * len(own)]
        return [start, *tokens, end], [PARTS, *parts, PARTS]
