"""Tokens, words and sentences, by fixed rules so that figures and datasets can be reproduced."""

import hashlib
import re
from bisect import bisect_left
from dataclasses import replace

from annotation.documents import Document

TOKEN = re.compile(r"\w+|[^\w\s]")
WORD = re.compile(r"\S+")

# Set in a document's metadata by formats that say where sentences end.
SENTENCE_PER_LINE = {"layout": "sentence-per-line"}

_SENTENCE_GAP = re.compile(r"""[.!?]["'\u201d\u2019)\]]{0,3}(\s+)|\n[^\S\n]*\n\s*""")
_WORD_BEFORE = re.compile(r"[\w.]*$")
_ABBREVIATION = re.compile(
    r"(?:[A-Za-z]\.)+[A-Za-z]|[A-Z]|(?i:mr|mrs|ms|dr|prof|st|mt|gen|col|lt|sgt|capt|gov|sen|rep|rev|messrs"
    r"|jr|sr|inc|ltd|corp|co|no|nos|sec|art|vs?|jan|feb|aug|sept?|oct|nov|dec)"
)


def sentence_starts(document: Document) -> list[int]:
    """Where each sentence begins. A single line break ends none, because contracts are often hard-wrapped."""
    text = document.text
    if SENTENCE_PER_LINE.items() <= document.metadata.items():
        return [0, *(match.end() for match in re.finditer("\n", text))]
    return [0, *(gap.end() for gap in _SENTENCE_GAP.finditer(text) if _ends_sentence(text, gap))]


def _ends_sentence(text: str, gap: re.Match[str]) -> bool:
    if gap.end() == len(text):
        return False
    if gap.group().count("\n") > 1:
        return True
    if text[gap.end()].islower() and "\n" not in gap.group():
        return False
    word = _WORD_BEFORE.search(text, max(0, gap.start() - 12), gap.start())
    return not (text[gap.start()] == "." and word and _ABBREVIATION.fullmatch(word.group()))


def word_starts(text: str) -> list[int]:
    return [match.start() for match in WORD.finditer(text)]


def same_but_for_white_space(first: str, second: str) -> bool:
    return "".join(first.split()) == "".join(second.split())


def text_digest(text: str) -> str:
    """The same for texts that differ only in white space."""
    return hashlib.sha256("".join(text.split()).encode()).hexdigest()


def searchable(words: str) -> str:
    return " ".join(words.split()).casefold()


def move_to_text(document: Document, text: str) -> Document:
    """The same annotations on a text that differs from the document's only in white space."""
    if document.text == text:
        return document
    old, new = ([i for i, char in enumerate(t) if not char.isspace()] for t in (document.text, text))

    def moved(start: int, end: int) -> tuple[int, int]:
        first = min(bisect_left(old, start), len(old) - 1)
        return new[first], new[max(first, bisect_left(old, end) - 1)] + 1

    spans = tuple(
        replace(span, fragments=tuple(moved(start, end) for start, end in span.fragments)) for span in document.spans
    )
    return replace(document, text=text, spans=spans)


def holds_nul(json: bytes) -> bool:
    """PostgreSQL cannot store that character."""
    return b"\\u0000" in json and b"\\u0000" in json.replace(b"\\\\", b"")
