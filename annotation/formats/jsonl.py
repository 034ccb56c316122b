"""DocSEP's own JSON Lines: one document a line, holding everything."""

from collections import Counter
from dataclasses import replace
from typing import Any

from pydantic import AliasChoices, BaseModel, Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from annotation.documents import Document, Link, Span
from annotation.errors import describe_validation_error
from annotation.formats.offsets import fit_quotes, quote_fault
from annotation.formats.sources import Findings, UnreadableFile, assemble, check_text

DOCUMENT = TypeAdapter(Document)


class _Record(BaseModel, coerce_numbers_to_str=True):
    name: str = Field("", validation_alias=AliasChoices("name", "id"))
    text: str
    spans: list[Span] = []
    links: list[Link] = []
    metadata: dict[str, str] = {}


def is_record(fields: dict[str, Any]) -> bool:
    """Any other object is a row with a text column."""
    return isinstance(fields.get("spans"), list) or (
        "text" in fields and fields.keys() <= {"id", *_Record.model_fields}
    )


def read_record(fields: dict[str, Any], number: int, findings: Findings) -> Document:
    for span in fields["spans"] if isinstance(fields.get("spans"), list) else ():
        if isinstance(span, dict) and isinstance(span.get("kind"), str):
            span["kind"] = span["kind"].strip().lower()
    try:
        record = _Record.model_validate(fields)
    except ValidationError as error:
        raise UnreadableFile(f"Not a DocSEP document ({describe_validation_error(error)}).") from error
    if unread := sorted(fields.keys() - {"id", *_Record.model_fields}):
        findings.notice(f"These fields are not read: {', '.join(unread)}.")
    check_text(text := record.text)
    spans = record.spans
    quoted = [
        (list(s.fragments), str(raw.get("quote") or "")) for s, raw in zip(spans, fields.get("spans", []), strict=True)
    ]
    if any(quote and quote_fault(offsets, quote, text) for offsets, quote in quoted):
        fit, spans = fit_quotes(text, quoted), []
        text = fit.text
        if fit.repair:
            findings.notice(f"Some offsets count {fit.repair}; they were read that way.")
        for span, offsets, fault in zip(record.spans, fit.offsets, fit.faults, strict=True):
            if fault:
                findings.problem(f"Span {span.id} {fault}.", number)
            else:
                spans.append(replace(span, fragments=tuple(offsets)))
    return assemble(
        Document(record.name or f"line-{number}", text, metadata=record.metadata),
        ((number, span) for span in spans),
        ((number, link) for link in record.links),
        findings,
    )


def write_record(document: Document, losses: Counter[str]) -> str:
    fields = DOCUMENT.dump_python(document, exclude_defaults=True)
    for written, span in zip(fields.get("spans", ()), document.spans, strict=True):
        written["quote"] = span.quote(document.text)
    return to_json(fields).decode()
