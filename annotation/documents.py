"""A text with its spans and links. Offsets are Unicode code points, end exclusive."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import Literal

from annotation.errors import RECORD_CONFIG

SpanKind = Literal["event", "time", "other"]
Fragments = tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Argument:
    role: str
    target: str


@dataclass(frozen=True, slots=True)
class Reference:
    """A pointer into an outside database, such as `Wikidata:Q5`."""

    type: str
    target: str
    label: str


@dataclass(frozen=True, slots=True)
class Span:
    __pydantic_config__ = RECORD_CONFIG

    id: str
    kind: SpanKind
    type: str
    fragments: Fragments
    attributes: dict[str, str | bool] = field(default_factory=dict)
    arguments: tuple[Argument, ...] = ()
    references: tuple[Reference, ...] = ()
    note: str = ""
    # Events that stand on one mention (brat's E lines, TimeML's instances) share its id here.
    trigger: str = ""

    @property
    def start(self) -> int:
        return self.fragments[0][0]

    @property
    def end(self) -> int:
        return self.fragments[-1][1]

    def quote(self, text: str) -> str:
        return " ".join(text[start:end] for start, end in self.fragments)

    def overlaps(self, other: "Span") -> bool:
        return any(a < d and c < b for a, b in self.fragments for c, d in other.fragments)


@dataclass(frozen=True, slots=True)
class Link:
    """Reads "source LABEL target"."""

    __pydantic_config__ = RECORD_CONFIG

    id: str
    label: str
    source: str
    target: str
    attributes: dict[str, str | bool] = field(default_factory=dict)
    note: str = ""


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    text: str
    spans: tuple[Span, ...] = ()
    links: tuple[Link, ...] = ()
    metadata: dict[str, str] = field(default_factory=dict)

    @property
    def events(self) -> list[Span]:
        return in_text_order(span for span in self.spans if span.kind == "event")

    @property
    def times(self) -> list[Span]:
        return in_text_order(span for span in self.spans if span.kind == "time")


def in_text_order(spans: Iterable[Span]) -> list[Span]:
    return sorted(spans, key=lambda span: (span.fragments, span.kind, span.type, span.id))


def count_mentions(spans: Iterable[Span]) -> int:
    return len({span.trigger or span.id for span in spans})


def fragments_fault(fragments: Fragments, text_length: int) -> str | None:
    """Why these offsets cannot mark a text of this length, if they cannot."""
    if not fragments:
        return "has no offsets"
    previous_end = 0
    for start, end in fragments:
        if start < 0 or end > text_length:
            return f"lies outside the text: it runs from {start} to {end}, and the text ends at {text_length}"
        if start >= end:
            return f"marks nothing: it starts at {start} and ends at {end}"
        if start < previous_end:
            return "has fragments that overlap or are out of order"
        previous_end = end
    return None


def link_fault(link: Link, span_ids: Container[str]) -> str | None:
    for end in (link.source, link.target):
        if end not in span_ids:
            return f"points to {end!r}, which is not a span of this document"
    if link.source == link.target:
        return f"joins {link.source} to itself"
    return None
