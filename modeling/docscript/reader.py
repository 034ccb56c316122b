"""Turns a marked document into a vector for each event, from the transformer's encoder and from its decoder."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from modeling.docscript.lower_layers import LowerLayers
from modeling.docscript.marking import EVENT_MARKER, MARKER_SYMBOLS, MarkedText
from modeling.docscript.settings import ReadingSettings
from modeling.pretrained import Backbone


@dataclass(frozen=True)
class Reading:
    events: Tensor  # (events, width), from the encoder
    nodes: Tensor  # the same from the decoder, where one was given


class Reader(nn.Module):
    def __init__(self, backbone: Backbone, settings: ReadingSettings) -> None:
        super().__init__()
        transformer, tokenizer, config = backbone.transformer, backbone.tokenizer, backbone.transformer.config
        self.encoder = transformer.encoder if config.is_encoder_decoder else transformer
        self._lower_layers = LowerLayers(self.encoder)
        self.width: int = config.hidden_size
        self._read_trigger, self._decoder_start = settings.read_trigger, config.pad_token_id

        framed = tokenizer("*", return_special_tokens_mask=True)
        own = [at for at, special in enumerate(framed["special_tokens_mask"]) if not special]
        self._opening, self._closing = framed["input_ids"][: own[0]], framed["input_ids"][own[-1] + 1 :]
        self.window = settings.window_tokens
        if not config.is_encoder_decoder:
            # RoBERTa's first two positions are not for tokens.
            self.window = min(self.window, config.max_position_embeddings - 2)
        self.window -= len(self._opening) + len(self._closing)

        words = self.encoder.get_input_embeddings().weight
        symbols = [tokenizer(f" {symbol}", add_special_tokens=False)["input_ids"][-1] for symbol in MARKER_SYMBOLS]
        # Frozen with the words: a marker's gradient would have to pass through every frozen layer.
        self.markers = nn.Parameter(words.detach()[symbols].clone(), requires_grad=words.requires_grad)

    def forward(self, marked: MarkedText, decoder: Any = None) -> Reading:
        states = self.markers.new_zeros(len(marked.tokens), self.width)
        encoded = self.encode(marked, range(len(marked.markers)))
        for window, part in encoded.items():
            states[window.start : window.stop] = part[len(self._opening) :][: len(window)]
        events = states[marked.markers]
        if self._read_trigger:
            events = events + _trigger_means(marked, states)
        return Reading(events, events if decoder is None else self._decode(decoder, marked, list(encoded.values())))

    def encode(self, marked: MarkedText, events: Iterable[int], instruction: Sequence[int] = ()) -> dict[range, Tensor]:
        """The states of each window that holds one of these events. The instruction follows every window."""
        encoded = {}
        for window in marked.windows(self.window, events):
            tokens = [*self._opening, *marked.tokens[window.start : window.stop], *instruction, *self._closing]
            run = partial(self._encode_window, tokens)
            # A window with a question's or an instruction's markers will hardly come again.
            encoded[window] = self._lower_layers.run(tuple(tokens), run) if marked.is_shared else run()
        return encoded

    def _encode_window(self, tokens: list[int]) -> Tensor:
        return self.encoder(inputs_embeds=self._embed(tokens)[None]).last_hidden_state[0]

    def _decode(self, decoder: Any, marked: MarkedText, windows: list[Tensor]) -> Tensor:
        """The decoder is fed each trigger's first token and then a marker, and attends to the encoded document.

        Feeding it the whole text, as the paper does, would cost time quadratic in the text's length.
        """
        tokens = [token for trigger in marked.triggers for token in (marked.tokens[trigger[0]], EVENT_MARKER)]
        output = decoder(
            inputs_embeds=self._embed([self._decoder_start, *tokens])[None],
            encoder_hidden_states=torch.cat(windows)[None],
            use_cache=False,
        )
        return output.last_hidden_state[0, 2::2]

    def _embed(self, tokens: list[int]) -> Tensor:
        ids = torch.tensor(tokens, device=self.markers.device)
        markers = functional.embedding((-1 - ids).clamp(min=0), self.markers)
        return torch.where((ids < 0)[:, None], markers, self.encoder.get_input_embeddings()(ids.clamp(min=0)))


def _trigger_means(marked: MarkedText, states: Tensor) -> Tensor:
    """(events, width): the mean state of each event's own tokens."""
    own = states[[position for trigger in marked.triggers for position in trigger]]
    return torch.stack([part.mean(dim=0) for part in own.split([len(trigger) for trigger in marked.triggers])])
