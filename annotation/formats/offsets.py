"""The ways that tools count offsets, and how each maps to code points in a text with plain line feeds."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from annotation.formats.sources import unify_line_ends

_ASTRAL = "[\U00010000-\U0010ffff]"


@dataclass(frozen=True)
class Counting:
    description: str
    # Positions, in this way of counting, of the units that the plain text lacks.
    extra_units: list[int]

    def to_plain(self, offset: int) -> int:
        return offset - bisect_left(self.extra_units, offset)


def countings(stored_text: str) -> Iterator[Counting]:
    """Each distinct way of counting this text; the first counts code points as they are stored."""
    plain = unify_line_ends(stored_text)
    line_ends = {
        "": stored_text,
        "each line end as one character": plain,
        "each line end as two characters": plain.replace("\n", "\r\n"),
    }
    seen = set()
    for utf16, mark, (lines, text) in product((False, True), (False, True), line_ends.items()):
        extra = [0] if mark else []
        shift = len(extra)
        for match in re.finditer(f"\r(?=\n)|{_ASTRAL}" if utf16 else "\r(?=\n)", text):
            if match.group() != "\r":
                shift += 1
            extra.append(match.start() + shift)
        if tuple(extra) not in seen:
            seen.add(tuple(extra))
            traits = [lines, "a byte order mark" if mark else "", "UTF-16 units" if utf16 else ""]
            yield Counting(" and ".join(filter(None, traits)), extra)
