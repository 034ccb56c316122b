"""Reads JSON and JSON Lines, telling each record's format from its fields."""

import io
from collections.abc import Iterator
from itertools import chain, count
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from annotation.documents import Document
from annotation.errors import describe_validation_error
from annotation.formats import jsonl, maven_ere_reader, tables
from annotation.formats.sources import (
    MAX_FILE_BYTES,
    MAX_WHOLE_BYTES,
    Findings,
    SourceFile,
    UnreadableFile,
    check_text,
    unify_line_ends,
)

# Above this, a file is read a line at a time, and so has to be UTF-8.
STREAMED_BYTES = 50_000_000


class _Paragraph(BaseModel):
    context: str


class _Contract(BaseModel, coerce_numbers_to_str=True):
    title: str = ""
    paragraphs: list[_Paragraph]


def read(file: SourceFile, text_column: str, findings: Findings) -> Iterator[Document]:
    for number, line, record in _records(file, findings):
        try:
            if not isinstance(record, dict):
                raise UnreadableFile("Each document must be a JSON object.")
            yield _document(record, number, text_column, findings)
        except UnreadableFile as error:
            findings.problem(str(error) if line else f"Item {number}: {error}", line)


def _document(record: dict[str, Any], number: int, text_column: str, findings: Findings) -> Document:
    if "tokens" in record and ("text" not in record or "sentences" in record):
        return maven_ere_reader.read_record(record, number, findings)
    if "paragraphs" in record:
        return _cuad_contract(record, number, findings)
    if jsonl.is_record(record):
        return jsonl.read_record(record, number, findings)
    cells = {key: str(value) for key, value in record.items() if isinstance(value, str | int | float)}
    if unread := sorted(key for key, value in record.items() if key not in cells and value):
        findings.notice(f"These fields are not read: {', '.join(unread)}.")
    return tables.row_as_document(cells, f"line-{number}", text_column)


def _cuad_contract(record: dict[str, Any], number: int, findings: Findings) -> Document:
    try:
        contract = _Contract.model_validate(record)
    except ValidationError as error:
        raise UnreadableFile(f"Not a contract in CUAD's layout ({describe_validation_error(error)}).") from error
    check_text(text := unify_line_ends("\n\n".join(paragraph.context for paragraph in contract.paragraphs)))
    findings.notice("CUAD's questions and answers are not read: they mark clauses, and not events.")
    return Document(contract.title or f"contract-{number}", text)


def _records(file: SourceFile, findings: Findings) -> Iterator[tuple[int, int | None, Any]]:
    """Each with its number, and its line where it has one to itself."""
    lines = _streamed_lines(file) if file.size > STREAMED_BYTES else file.numbered_lines()
    if (first := next(lines, None)) is None:
        raise UnreadableFile("The file is empty.")
    opening = first[1].strip()
    if opening[0] == "[" or (
        opening[0] == "{" and not opening.endswith("}") and (file.suffix == ".json" or opening == "{")
    ):
        try:
            values: Any = [(None, from_json(file.read_text()))]
        except ValueError as error:
            raise UnreadableFile(f"Not valid JSON: {error}.") from error
    else:
        values = _parsed(chain([first], lines), findings)
    for line, value in values:
        listed = value["data"] if isinstance(value, dict) and isinstance(value.get("data"), list) else value
        if isinstance(listed, list):
            yield from ((number, None, item) for number, item in enumerate(listed, start=1))
        else:
            yield line or 1, line, value


def _parsed(lines: Iterator[tuple[int, str]], findings: Findings) -> Iterator[tuple[int, Any]]:
    for number, line in lines:
        try:
            yield number, from_json(line)
        except ValueError as error:
            findings.problem(f"Not valid JSON: {str(error).replace('line 1 column', 'column')}.", number)


def _streamed_lines(file: SourceFile) -> Iterator[tuple[int, str]]:
    with file.opened(MAX_FILE_BYTES) as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8-sig")
        for number in count(1):
            try:
                line = text.readline(MAX_WHOLE_BYTES)
            except UnicodeDecodeError as error:
                raise UnreadableFile(f"A file of over {STREAMED_BYTES // 10**6} MB has to be UTF-8.", number) from error
            if len(line) == MAX_WHOLE_BYTES:
                raise UnreadableFile(f"A line is longer than the limit of {MAX_WHOLE_BYTES // 10**6} MB.", number)
            if not line:
                return
            if line.strip():
                yield number, line
