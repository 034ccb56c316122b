"""Turns chains of events, and the phrases of triples, into the encoder's <s> states."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TypeVar

import torch
import transformers
from torch import Tensor

from annotation.errors import InputError
from modeling.config import TINY_ENCODER
from modeling.knowledge.settings import RobertaSettings
from modeling.pretrained import Backbone, download_backbone, freeze_lower_layers, tiny_backbone

Item = TypeVar("Item", bound=Hashable)
Tokens = tuple[int, ...]
SEPARATOR = "##"
_TOKENS_PER_PASS = 16_384


class PhraseEncoder:
    def __init__(self, backbone: Backbone, max_tokens: int) -> None:
        self._transformer, self._tokenizer, self._room = backbone.transformer, backbone.tokenizer, max_tokens - 2
        self._start, self._end = self._tokenizer("")["input_ids"]
        self._tokens = lru_cache(maxsize=500_000)(self._tokenise)

    def phrase(self, words: str) -> Tokens:
        return (self._start, *self._tokens(words)[: self._room], self._end)

    def chain(self, context: Sequence[str], option: str) -> Tokens:
        """<s> e1 ## e2 ## ... ## option </s>. If that is too long, the oldest tokens go."""
        first, *rest = context
        pieces = (first, *(f" {SEPARATOR} {phrase}" for phrase in rest))
        told = [token for piece in pieces for token in self._tokens(piece)]
        candidate = self._tokens(f" {SEPARATOR} {option}")[: self._room]
        return (self._start, *(*told, *candidate)[-self._room :], self._end)

    def encode(self, sequences: Sequence[Tokens]) -> Tensor:
        """(sequences, width). Those of like length go through together, so little time goes on padding."""
        order = sorted(range(len(sequences)), key=lambda number: len(sequences[number]))
        states = [torch.zeros(0, self._transformer.config.hidden_size, device=self._transformer.device)]
        for _, numbers in groupby(order, key=lambda number: (len(sequences[number]) ** 2).bit_length()):
            alike = [sequences[number] for number in numbers]
            size = _TOKENS_PER_PASS // len(alike[-1])
            states += (self._pass(alike[start : start + size]) for start in range(0, len(alike), size))
        return torch.cat(states)[torch.tensor(order, dtype=torch.long).argsort()]

    def encode_distinct(self, sequences: Sequence[Tokens]) -> Tensor:
        """The same, with each distinct sequence encoded once. A question's options share all their triples."""
        unique, rows = distinct(sequences)
        return self.encode(unique)[rows]

    def _pass(self, sequences: Sequence[Tokens]) -> Tensor:
        device, width = self._transformer.device, len(sequences[-1])
        padded = [[*tokens, *[self._tokenizer.pad_token_id] * (width - len(tokens))] for tokens in sequences]
        mask = torch.arange(width) < torch.tensor([len(tokens) for tokens in sequences])[:, None]
        output = self._transformer(input_ids=torch.tensor(padded, device=device), attention_mask=mask.long().to(device))
        return output.last_hidden_state[:, 0].float()

    def _tokenise(self, words: str) -> Tokens:
        return tuple(self._tokenizer(words, add_special_tokens=False)["input_ids"])


def distinct(items: Iterable[Item]) -> tuple[list[Item], list[int]]:
    """The distinct items, and each item's place among them."""
    places: dict[Item, int] = {}
    rows = [places.setdefault(item, len(places)) for item in items]
    return list(places), rows


def load_encoder(settings: RobertaSettings, phrases: Iterable[str]) -> Backbone:
    """`phrases` give the tiny encoder its vocabulary."""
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
        backbone = tiny_backbone(config, (f"{SEPARATOR} {phrase}" for phrase in phrases))
    else:
        backbone = download_backbone(settings.encoder, alternative="FacebookAI/roberta-base")
    tokenizer = backbone.tokenizer
    if (
        backbone.transformer.config.is_encoder_decoder
        or not tokenizer.pad_token
        or len(tokenizer("")["input_ids"]) != 2
    ):
        raise InputError(f"This model needs an encoder such as RoBERTa or BERT, and {settings.encoder!r} is not one.")
    freeze_lower_layers(backbone.transformer, settings.frozen_layers)
    return backbone
