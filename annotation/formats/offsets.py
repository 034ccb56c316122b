"""Finds the way of counting offsets under which a file's quotes match its text.

Tools count line ends, byte order marks and emoji differently, and editors change a text after it was annotated.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from annotation.documents import fragments_fault
from annotation.formats.sources import unify_line_ends

Offsets = list[tuple[int, int]]

_UNITS = {"": ("utf-32-le", 4), "UTF-16 units": ("utf-16-le", 2), "UTF-8 bytes": ("utf-8", 1)}
_TRIED_FIRST = 50


@dataclass(frozen=True)
class _Counting:
    description: str
    text: str  # with plain line feeds
    extra_units: list[int]  # positions, in this way of counting, of the units that are no code point of the text

    def place(self, offsets: Offsets) -> Offsets:
        return [(a - bisect_left(self.extra_units, a), b - bisect_left(self.extra_units, b)) for a, b in offsets]


@dataclass(frozen=True)
class Fit:
    text: str
    offsets: list[Offsets]
    faults: list[str | None]
    repair: str  # empty if none was needed


def fit_quotes(stored_text: str, spans: Sequence[tuple[Offsets, str]]) -> Fit:
    """Takes the way of counting under which most quotes match, and says why each of the rest does not."""

    def attempt(counting: _Counting, some: Sequence[tuple[Offsets, str]]) -> Fit:
        placed = [counting.place(offsets) for offsets, _ in some]
        faults = [quote_fault(offsets, quote, counting.text) for offsets, (_, quote) in zip(placed, some, strict=True)]
        return Fit(counting.text, placed, faults, counting.description)

    countings = _countings(stored_text)
    best = attempt(next(countings), spans)
    for counting in countings if any(best.faults) else ():
        # Most ways mend nothing, which a few of the failing quotes show.
        failing = [span for span, fault in zip(spans, best.faults, strict=True) if fault]
        if not all(attempt(counting, failing[:: len(failing) // _TRIED_FIRST + 1]).faults):
            best = max(best, attempt(counting, spans), key=lambda fit: fit.faults.count(None))
        if not any(best.faults):
            break
    return best


def quote_fault(offsets: Offsets, quote: str, text: str) -> str | None:
    if fault := fragments_fault(tuple(sorted(offsets)), len(text)):
        return fault
    found = " ".join(text[start:end] for start, end in offsets)
    if quote.strip() and found != quote and _words(found) != _words(quote):
        return f"quotes {quote[:60]!r}, but the text at its offsets is {found[:60]!r}"
    return None


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).split()


def _countings(stored_text: str) -> Iterator[_Counting]:
    """The first counts code points as they are stored."""
    earlier_texts = {
        "": stored_text,
        "accents as part of their letters": unicodedata.normalize("NFC", stored_text),
        "accents apart from their letters": unicodedata.normalize("NFD", stored_text),
        "no spaces at the ends of lines": re.sub(r"(?<![ \t])[ \t]+(?=\r|\n|$)", "", stored_text),
    }
    seen = set()
    for change, changed in earlier_texts.items():
        plain = unify_line_ends(changed)
        line_ends = {
            "": changed,
            "each line end as one character": plain,
            "each line end as two characters": plain.replace("\n", "\r\n"),
        }
        for unit, mark, (lines, text) in product(_UNITS, ("", "\ufeff"), line_ends.items()):
            if (key := (hash(text), mark, unit if not (mark + text).isascii() else "")) not in seen:
                seen.add(key)
                traits = filter(None, [lines, mark and "a byte order mark", unit, change])
                yield _Counting(" and ".join(traits), plain, _extra_units(mark, text, *_UNITS[unit]))


def _extra_units(mark: str, text: str, encoding: str, width: int) -> list[int]:
    extra = list(range(shift := len(mark.encode(encoding)) // width))
    for match in re.finditer("\r(?=\n)" if width == 4 else "\r(?=\n)|[^\0-\x7f]", text):
        if match.group() == "\r":
            extra.append(match.start() + shift)
        for _ in range(len(match.group().encode(encoding, "replace")) // width - 1):
            shift += 1
            extra.append(match.start() + shift)
    return extra
