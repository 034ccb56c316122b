"""Turns a marked document into a vector for each event, from LongT5's encoder and from its decoder."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from modeling.docscript.marking import MARKER, MarkedText


@dataclass(frozen=True)
class Encoded:
    states: Tensor  # (tokens, width), zero in skipped windows
    read: Tensor  # (tokens,), false in skipped windows


class Reader(nn.Module):
    def __init__(self, long_t5: Any, window_tokens: int) -> None:
        super().__init__()
        self.long_t5, self._window_tokens = long_t5, window_tokens
        self.marker = nn.Parameter(long_t5.shared.weight.detach().mean(dim=0))

    def encode(self, marked: MarkedText) -> Encoded:
        inputs = self._embed(marked.tokens)
        states = torch.zeros_like(inputs)
        read = torch.zeros(len(inputs), dtype=torch.bool, device=inputs.device)
        windows = marked.windows(self._window_tokens)
        for window in windows:
            part = slice(window.start, window.stop)
            if len(windows) > 1 and torch.is_grad_enabled():
                # Recomputed in the backward pass, so that memory stays at one window's worth.
                states[part] = checkpoint(self._encode_window, inputs[part], use_reentrant=False)
            else:
                states[part] = self._encode_window(inputs[part])
            read[part] = True
        return Encoded(states, read)

    def decode_events(self, marked: MarkedText, encoded: Encoded) -> Tensor:
        """(events, width): the decoder's state at each event.

        The decoder is fed each trigger's first token and then a marker, and attends to the encoded document.
        Feeding it the whole text, as the paper does, would cost time quadratic in the text's length.
        """
        tokens = [token for trigger in marked.triggers for token in (marked.tokens[trigger[0]], MARKER)]
        output = self.long_t5.decoder(
            inputs_embeds=self._embed(tokens)[None],
            encoder_hidden_states=encoded.states[encoded.read][None],
            use_cache=False,
        )
        return output.last_hidden_state[0, 1::2]

    def _encode_window(self, inputs: Tensor) -> Tensor:
        return self.long_t5.encoder(inputs_embeds=inputs[None]).last_hidden_state[0]

    def _embed(self, tokens: list[int]) -> Tensor:
        ids = torch.tensor(tokens, device=self.marker.device)
        return torch.where((ids == MARKER)[:, None], self.marker, self.long_t5.shared(ids.clamp(min=0)))


def trigger_means(marked: MarkedText, states: Tensor) -> Tensor:
    """(events, width): the mean state of each event's own tokens."""
    positions = torch.tensor([p for trigger in marked.triggers for p in trigger], device=states.device)
    lengths = torch.tensor([len(trigger) for trigger in marked.triggers], device=states.device)
    return nn.functional.embedding_bag(positions, states, lengths.cumsum(0) - lengths, mode="mean")
