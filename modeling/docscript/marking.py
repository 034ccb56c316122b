"""Tokenises a document with a marker in front of each event (section 5.1)."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import Any

from modeling.data.dataset import Text

# Not a token id: the marker has an embedding of its own, so no text can imitate it.
MARKER = -1


@dataclass(frozen=True)
class MarkedText:
    tokens: list[int]
    markers: list[int]  # each event's marker position
    triggers: list[list[int]]  # the positions of each event's own tokens

    def windows(self, length: int) -> list[range]:
        """Consecutive stretches of at most `length` tokens. Only those with no event in them are skipped."""
        size = -(-len(self.tokens) // -(-len(self.tokens) // length))
        wanted = {position // size for positions in (self.markers, *self.triggers) for position in positions}
        return [range(n * size, min((n + 1) * size, len(self.tokens))) for n in sorted(wanted)]


def mark(text: Text, tokenizer: Any) -> MarkedText:
    encoding = tokenizer(text.text, add_special_tokens=False, return_offsets_mapping=True)
    plain = [*encoding["input_ids"], tokenizer.eos_token_id]
    starts, ends = ([offsets[side] for offsets in encoding["offset_mapping"]] for side in (0, 1))
    firsts = [bisect_right(ends, event.start) for event in text.events]

    tokens: list[int] = []
    markers: list[int] = []
    positions = []
    for index, token in enumerate(plain):
        while len(markers) < len(firsts) and firsts[len(markers)] == index:
            markers.append(len(tokens))
            tokens.append(MARKER)
        positions.append(len(tokens))
        tokens.append(token)
    triggers = [
        positions[first : max(first + 1, bisect_left(starts, event.end))]
        for first, event in zip(firsts, text.events, strict=True)
    ]
    return MarkedText(tokens, markers, triggers)
