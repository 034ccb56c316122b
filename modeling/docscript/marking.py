"""Tokenises a document with a marker in front of each event (section 5.1)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from annotation.errors import InputError
from modeling.batching import nearest
from modeling.data.dataset import Prompt, Text

# Markers are negative, so no text can imitate one. Each has an embedding that starts as that of its symbol.
_NUMBERS, _LETTERS = [str(number) for number in range(1, 14)], list("ABCDEFGHIJ")
MARKER_SYMBOLS = ["*", *_NUMBERS, *_LETTERS]
EVENT_MARKER = -1  # the paper's <e>
NUMBERED_MARKERS = [-1 - MARKER_SYMBOLS.index(symbol) for symbol in _NUMBERS]  # <c_i>
OPTION_MARKERS = [-1 - MARKER_SYMBOLS.index(symbol) for symbol in _LETTERS]  # <o_i>


@dataclass(frozen=True)
class MarkedText:
    tokens: list[int]
    markers: list[int]  # each event's marker position
    triggers: list[list[int]]  # the positions of each event's own tokens
    is_shared: bool = True  # all markers are <e>

    def windows(self, length: int, events: Iterable[int]) -> list[range]:
        """Of the text's consecutive stretches of at most `length` tokens, those that hold any part of these events."""
        size = -(-len(self.tokens) // -(-len(self.tokens) // length))
        wanted = {position // size for event in events for position in (self.markers[event], *self.triggers[event])}
        return [range(n * size, min((n + 1) * size, len(self.tokens))) for n in sorted(wanted)]

    def words(self, event: int) -> list[int]:
        return [self.tokens[position] for position in self.triggers[event]]

    def with_markers(self, markers: Mapping[int, int]) -> Self:
        tokens = self.tokens.copy()
        for event, marker in markers.items():
            tokens[self.markers[event]] = marker
        return replace(self, tokens=tokens, is_shared=False)

    def excerpt(self, events: Sequence[int], length: int) -> Self:
        """The `length` tokens that lie nearest to these events, which become events 0, 1 and so on."""
        own = [position for event in events for position in (self.markers[event], *self.triggers[event])]
        if len(set(own)) > length:
            raise InputError(f"A question's events alone take {len(set(own))} tokens. Raise `max_tokens`.")
        place = {position: number for number, position in enumerate(nearest(own, len(self.tokens), length))}
        return replace(
            self,
            tokens=[self.tokens[position] for position in place],
            markers=[place[self.markers[event]] for event in events],
            triggers=[[place[position] for position in self.triggers[event]] for event in events],
        )

    def for_question(self, prompt: Prompt) -> Self:
        """Options are numbered in text order, so the order in which they are offered changes nothing."""
        if len(prompt.context) > len(NUMBERED_MARKERS) or len(prompt.options) > len(OPTION_MARKERS):
            raise InputError(
                f"There are markers for {len(NUMBERED_MARKERS)} context events and {len(OPTION_MARKERS)} options. "
                "For more, use `docscript` with `marking` set to shared."
            )
        context = zip(prompt.context, NUMBERED_MARKERS, strict=False)
        return self.with_markers(dict([*context, *zip(sorted(prompt.options), OPTION_MARKERS, strict=False)]))


def mark(text: Text, tokenizer: Any) -> MarkedText:
    encoding = tokenizer(text.text, add_special_tokens=False, return_offsets_mapping=True)
    plain = encoding["input_ids"] or [tokenizer.pad_token_id]
    starts, ends = ([offsets[side] for offsets in encoding["offset_mapping"]] for side in (0, 1))
    firsts = [min(bisect_right(ends, event.start), len(plain) - 1) for event in text.events]

    tokens: list[int] = []
    markers: list[int] = []
    positions = []
    for index, token in enumerate(plain):
        while len(markers) < len(firsts) and firsts[len(markers)] == index:
            markers.append(len(tokens))
            tokens.append(EVENT_MARKER)
        positions.append(len(tokens))
        tokens.append(token)
    triggers = [
        positions[first : max(first + 1, bisect_left(starts, event.end))]
        for first, event in zip(firsts, text.events, strict=True)
    ]
    return MarkedText(tokens, markers, triggers)
