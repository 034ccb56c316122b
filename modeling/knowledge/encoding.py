"""Turns chains of events, and the phrases of triples, into the encoder's <s> states."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

import torch
from torch import Tensor

from modeling.batching import distinct
from modeling.knowledge.settings import RobertaSettings
from modeling.pretrained import Backbone, load_encoder, padded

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
        ids, mask = padded(sequences, self._tokenizer.pad_token_id, self._transformer.device)
        output = self._transformer(input_ids=ids, attention_mask=mask)
        return output.last_hidden_state[:, 0].float()

    def _tokenise(self, words: str) -> Tokens:
        return tuple(self._tokenizer(words, add_special_tokens=False)["input_ids"])


def chain_encoder(settings: RobertaSettings, phrases: Iterable[str]) -> Backbone:
    """`phrases` give the tiny encoder its vocabulary."""
    texts = (f"{SEPARATOR} {phrase}" for phrase in phrases)
    return load_encoder(settings.encoder, settings.frozen_layers, settings.max_tokens, texts)
