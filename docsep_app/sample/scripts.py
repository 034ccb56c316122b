"""Reads the sample texts. Each holds its intended annotations, and how each sample annotator strays from them.

In a text, `[words](id)` is an event and `{words}(id)` a time; `(?id)` is one that only some annotator adds.
A link line is a chain: "a Before b Cause c".
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from annotation.documents import Document, Link, Span
from annotation.edits import Annotations

PROVENANCE = "Sample text: model-written and model-labelled. Its people, places and events are invented."

_MARK = re.compile(r"([\[{])([^\]}]+)[\]}]\((\??)(\w+)\)")


class Straying(BaseModel, extra="forbid"):
    misses: list[str] = []
    adds: list[str] = []
    widens: dict[str, str] = {}  # id -> the words marked instead
    omits: list[str] = []  # "source target"
    draws: list[str] = []  # each takes the place of any link between the same two spans


class Script(BaseModel, extra="forbid"):
    name: str
    title: str
    stage: Literal["gold", "adjudicating", "annotating", "assigned", "unassigned"]
    text: str
    links: list[str] = []
    ana: Straying = Straying()
    ben: Straying = Straying()

    def document(self) -> Document:
        return Document(
            self.name, _MARK.sub(r"\2", self.text), metadata={"title": self.title, "provenance": PROVENANCE}
        )

    def annotations(self, straying: Straying | None = None) -> Annotations:
        straying, text = straying or Straying(), self.document().text
        spans = {}
        for span, optional in self._marks():
            if span.id not in straying.misses and (not optional or span.id in straying.adds):
                words = straying.widens.get(span.id, span.quote(text))
                start = text.index(words, span.end - len(words))
                spans[span.id] = replace(span, fragments=((start, start + len(words)),))
        links = {frozenset((a, b)): (label, a, b) for a, label, b in _chained(self.links + straying.draws)}
        for pair in straying.omits:
            del links[frozenset(pair.split())]
        kept = (link for ends, link in links.items() if not ends & set(straying.misses))
        return Annotations.of(spans.values(), (Link(f"R{n}", *link) for n, link in enumerate(kept, start=1)))

    def _marks(self) -> Iterator[tuple[Span, bool]]:
        markup = 0
        for mark in _MARK.finditer(self.text):
            bracket, words, optional, span_id = mark.groups()
            place = ((mark.start() - markup, mark.start() - markup + len(words)),)
            markup += len(mark.group()) - len(words)
            span = Span(span_id, "event", "Event", place) if bracket == "[" else Span(span_id, "time", "Time", place)
            yield span, bool(optional)


def _chained(lines: list[str]) -> Iterator[tuple[str, str, str]]:
    for words in map(str.split, lines):
        yield from zip(words[:-1:2], words[1::2], words[2::2], strict=True)


def load_scripts() -> list[Script]:
    paths = sorted((Path(__file__).parent / "texts").glob("*.toml"))
    return [Script(name=path.stem, **tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths]
