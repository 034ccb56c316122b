"""Reads a table with one document in each row."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from annotation.documents import Document
from annotation.formats.sources import (
    MAX_WHOLE_BYTES,
    Findings,
    SourceFile,
    UnreadableFile,
    check_text,
    unify_line_ends,
)

TEXT_COLUMNS = ("text", "content", "context", "body", "contract", "article", "document")
_NAME_COLUMNS = ("name", "id", "filename", "file", "title")
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 30

csv.field_size_limit(MAX_WHOLE_BYTES)


def _key(heading: str) -> str:
    return " ".join(heading.replace("_", " ").split()).casefold()


def _text_columns(headings: Sequence[str], wanted: str) -> list[str]:
    tiers = [[_key(wanted)]] if wanted else [TEXT_COLUMNS[:1], TEXT_COLUMNS[1:]]
    return next((found for names in tiers if (found := [h for h in headings if _key(h) in names])), [])


def _no_text_column(headings: Sequence[str], wanted: str) -> str:
    names = repr(wanted) if wanted else f"{', '.join(TEXT_COLUMNS[:-1])} or {TEXT_COLUMNS[-1]}"
    seen = ", ".join(repr(heading[:30]) for heading in headings[:8])
    return f"No column is named {names}; there are {seen}. Name the text column when you import."


def _require_one(found: Sequence[str]) -> str:
    if len(found) > 1:
        raise UnreadableFile(
            f"The text could be in {' or '.join(map(repr, found))}. Name the text column when you import."
        )
    return found[0]


def row_as_document(cells: Mapping[str, str], default_name: str, text_column: str) -> Document:
    """The other columns are kept as metadata."""
    if not (found := _text_columns(list(cells), text_column)):
        raise UnreadableFile(_no_text_column(list(cells), text_column))
    check_text(text := unify_line_ends(cells[column := _require_one(found)]))
    others = {
        _key(key): unify_line_ends(value).strip() for key, value in cells.items() if key != column and value.strip()
    }
    name = next((others[key] for key in _NAME_COLUMNS if key in others), default_name)
    return Document(name, text, metadata={key: value for key, value in others.items() if key != "name"})


def read(file: SourceFile, text_column: str, findings: Findings) -> Iterator[Document]:
    content = file.read_text()
    layout = _find_header(content, text_column)
    if layout is None:
        first = next((line for line in io.StringIO(content, newline=None) if line.strip()), "").strip()
        findings.notice(f"Skipped. {_no_text_column(first.split(max(_SEPARATORS, key=first.count)), text_column)}")
        return
    separator, header_at = layout
    rows = csv.reader(io.StringIO(content, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    line, header, number = 1, list[str](), 0
    try:
        for at, row in enumerate(rows):
            if at == header_at:
                _require_one(_text_columns(header := row, text_column))
            elif header and any(cell.strip() for cell in row) and row != header:
                number += 1
                try:
                    yield row_as_document(_cells(header, row, separator), f"{file.name.stem}-{number}", text_column)
                except UnreadableFile as error:
                    findings.problem(str(error), line)
            line = rows.line_num + 1
    except csv.Error as error:
        raise UnreadableFile(
            f"A quoted cell does not end properly ({error}), so the rest is not read.", line
        ) from error
    if not number:
        raise UnreadableFile("The table has a header, but no rows.")


def _cells(header: list[str], row: list[str], separator: str) -> dict[str, str]:
    named = {at for at, heading in enumerate(header) if heading.strip()}
    if any(cell.strip() for cell in row[max(named) + 1 :]):
        raise UnreadableFile(
            f"The row has more cells than the header. Put quotes round a text that holds {separator!r}."
        )
    return {header[at]: row[at] if at < len(row) else "" for at in sorted(named)}


def _find_header(content: str, text_column: str) -> tuple[str, int] | None:
    """The separator and row of the widest header that names a text column. Anything above it is a title."""
    candidates = []
    for separator in _SEPARATORS:
        rows = list(
            islice(
                csv.reader(io.StringIO(content, newline=""), delimiter=separator, skipinitialspace=True),
                _ROWS_ABOVE_HEADER,
            )
        )
        for at, row in enumerate(rows):
            if _text_columns(row, text_column):
                # With one column there is no separator to see, so any is right that splits no row.
                fitting = all(len(later) <= len(row) for later in rows[at:])
                candidates.append(((sum(bool(cell.strip()) for cell in row), -at, fitting), separator, at))
                if candidates[-1][0][0] > 1:
                    break
    return max(candidates, key=lambda candidate: candidate[0])[1:] if candidates else None
