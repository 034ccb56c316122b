"""Remembers what an encoder's frozen lower layers made of a window, so that training reruns only the upper ones."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from modeling.pretrained import blocks_of, exactly

_MOST_BYTES = 2 * 10**9  # beyond this, a window is computed again each time, with the same result


class LowerLayers:
    def __init__(self, encoder: nn.Module) -> None:
        self._encoder, blocks = encoder, list(blocks_of(encoder))
        trained = [any(weight.requires_grad for weight in block.parameters()) for block in blocks]
        self._frozen = blocks[: trained.index(True)] if any(trained) else []
        self._kept: dict[tuple[int, ...], Tensor] = {}
        self._bytes = 0

    def run(self, tokens: tuple[int, ...], encode: Callable[[], Tensor]) -> Tensor:
        """`encode` runs the whole encoder on these tokens. The frozen layers get no dropout."""
        if len(self._frozen) < 2:
            return encode()
        if (states := self._kept.get(tokens)) is None:
            recorded: list[Any] = []
            with _recording(self._frozen[-1], recorded), exactly(self._encoder):
                result = encode()
            states = recorded[0][0] if isinstance(recorded[0], tuple) else recorded[0]
            if self._bytes + states.nbytes <= _MOST_BYTES:
                self._kept[tokens], self._bytes = states.cpu(), self._bytes + states.nbytes
            if not self._encoder.training:
                return result
        with self._skipping(states.to(next(self._encoder.parameters()).device)):
            return encode()

    @contextmanager
    def _skipping(self, states: Tensor) -> Iterator[None]:
        """The first block still runs: in a T5 it also makes the position bias, which is too large to keep."""
        first, *skipped = self._frozen
        recorded: list[Any] = []

        def replay(*arguments: Any, **options: Any) -> Any:
            return (states, *recorded[0][1:]) if isinstance(recorded[0], tuple) else states

        for block in skipped:
            block.forward = replay
        try:
            with _recording(first, recorded):
                yield
        finally:
            for block in skipped:
                del block.forward


def _recording(block: nn.Module, outputs: list[Any]) -> torch.utils.hooks.RemovableHandle:
    return block.register_forward_hook(lambda module, inputs, output: outputs.append(output))
