"""Reads MAVEN-ERE. Each mention becomes a span, and a chain's links go to its first mention."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from annotation.documents import Document, Link, Span, SpanKind
from annotation.errors import describe_validation_error
from annotation.formats.sources import Findings, UnreadableFile, assemble
from annotation.text import SENTENCE_PER_LINE

TEST_LAYOUT = {"maven-ere": "test"}

# The corpus's tokeniser rewrites quotes and brackets.
_QUOTE = "(?:``|''|[\"\u201c\u201d])"
_SPELLINGS = {"``": _QUOTE, "''": _QUOTE, "-LRB-": r"\(", "-RRB-": r"\)", "-LSB-": r"\[", "-RSB-": r"\]"}


class _Part(BaseModel, coerce_numbers_to_str=True):
    id: str
    type: str | None = None
    type_id: str | None = None


class _Mention(_Part):
    sent_id: int
    offset: tuple[int, int]


class _Chain(_Part):
    mention: list[_Mention]


class _Record(BaseModel, coerce_numbers_to_str=True):
    id: str = ""
    title: str = ""
    tokens: list[list[str]]
    sentences: list[str] = []
    events: list[_Chain] = []
    event_mentions: list[_Mention] = []
    TIMEX: list[_Mention] = []
    temporal_relations: dict[str, list[tuple[str, str]]] = {}
    causal_relations: dict[str, list[tuple[str, str]]] = {}
    subevent_relations: list[tuple[str, str]] = []


def read_record(fields: dict[str, Any], number: int, findings: Findings) -> Document:
    try:
        record = _Record.model_validate(fields)
    except ValidationError as error:
        raise UnreadableFile(f"Not a MAVEN-ERE document ({describe_validation_error(error)}).") from error
    text, token_offsets = _lay_out(record, findings)

    def spans_of(mentions: list[_Mention], kind: SpanKind, chain: _Chain | None = None) -> Iterator[Span]:
        for mention in mentions:
            first, last = mention.offset
            tokens = token_offsets[mention.sent_id] if 0 <= mention.sent_id < len(token_offsets) else []
            if not 0 <= first < last <= len(tokens):
                findings.problem(
                    f"Span {mention.id} lies outside the text: sentence {mention.sent_id} "
                    f"has no tokens {first} to {last}.",
                    number,
                )
                continue
            typed = chain or mention
            attributes = {"type": typed.type, "type_id": typed.type_id, "chain": chain.id if chain else None}
            yield Span(
                mention.id,
                kind,
                "Event" if kind == "event" else "Timex",
                ((tokens[first][0], tokens[last - 1][1]),),
                {name: value for name, value in attributes.items() if value is not None},
            )

    spans = [*spans_of(record.event_mentions, "event"), *spans_of(record.TIMEX, "time")]
    first_mention: dict[str, str] = {}
    pairs: list[tuple[str, str, str]] = []
    for chain in record.events:
        if mentions := sorted(spans_of(chain.mention, "event", chain), key=lambda span: span.fragments):
            spans += mentions
            first_mention[chain.id] = mentions[0].id
            pairs += [("Coreference", mentions[0].id, other.id) for other in mentions[1:]]
    for relations in (
        record.temporal_relations,
        record.causal_relations,
        {"Subevent": record.subevent_relations},
    ):
        pairs += [
            (label, first_mention.get(source, source), first_mention.get(target, target))
            for label, ends in relations.items()
            for source, target in ends
        ]
    metadata = {name: value for name, value in (("id", record.id), ("title", record.title)) if value}
    metadata |= TEST_LAYOUT if "event_mentions" in fields and not record.events else {}
    return assemble(
        Document(record.id or f"line-{number}", text, metadata=metadata | SENTENCE_PER_LINE),
        ((number, span) for span in spans),
        ((number, Link(f"R{index}", *pair)) for index, pair in enumerate(pairs, start=1)),
        findings,
    )


def _lay_out(record: _Record, findings: Findings) -> tuple[str, list[list[tuple[int, int]]]]:
    """The readable sentences, one a line, and where each token lies in them."""
    lines, offsets, position = [], [], 0
    for index, tokens in enumerate(record.tokens):
        line = re.sub(r"[\r\n]", " ", record.sentences[index]) if index < len(record.sentences) else ""
        places = _align(tokens, line)
        if places is None:
            findings.notice("Where a sentence does not match its tokens, the tokens are used as its text.")
            tokens = [" ".join(token.split()) for token in tokens]
            line = " ".join(tokens)
            places = _align(tokens, line) or []
        offsets.append([(position + start, position + end) for start, end in places])
        lines.append(line)
        position += len(line) + 1
    return "\n".join(lines), offsets


def _align(tokens: list[str], sentence: str) -> list[tuple[int, int]] | None:
    places, position = [], 0
    for token in map(str.strip, tokens):
        while sentence[position : position + 1].isspace():
            position += 1
        length = len(token)
        if sentence[position : position + length].lower() != token.lower():
            pattern = re.compile(_SPELLINGS.get(token.upper(), re.escape(token)), re.IGNORECASE)
            if (match := pattern.match(sentence, position)) is None:
                return None
            length = len(match.group())
        places.append((position, position + length))
        position += length
    return places
