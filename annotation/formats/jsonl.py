"""DocSEP's own JSON Lines: one document a line, holding everything."""

from collections import Counter
from typing import Any

from pydantic import AliasChoices, BaseModel, Field, TypeAdapter, ValidationError

from annotation.documents import Document, Link, Span
from annotation.errors import describe_validation_error
from annotation.formats.sources import Findings, UnreadableFile, assemble

_DOCUMENT = TypeAdapter(Document)


class _Record(BaseModel, coerce_numbers_to_str=True):
    name: str = Field("", validation_alias=AliasChoices("name", "id"))
    text: str
    spans: list[Span] = []
    links: list[Link] = []
    metadata: dict[str, str] = {}


def read_record(fields: dict[str, Any], number: int, findings: Findings) -> Document:
    try:
        record = _Record.model_validate(fields)
    except ValidationError as error:
        raise UnreadableFile(
            f"Neither a DocSEP nor a MAVEN-ERE document ({describe_validation_error(error)})."
        ) from error
    if unread := sorted(fields.keys() - {"id", *_Record.model_fields}):
        findings.notice(f"These fields are not read: {', '.join(unread)}.")
    return assemble(
        Document(record.name or f"line-{number}", record.text, metadata=record.metadata),
        ((number, span) for span in record.spans),
        ((number, link) for link in record.links),
        findings,
    )


def write_record(document: Document, losses: Counter[str]) -> str:
    return _DOCUMENT.dump_json(document, exclude_defaults=True).decode()
