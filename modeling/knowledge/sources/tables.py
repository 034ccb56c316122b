"""Streams a TSV or CSV file with one triple in each row."""

import csv
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from annotation.errors import InputError, Problem
from annotation.formats.sources import SourceFile
from modeling.data.events import lemmatise
from modeling.knowledge.facts import MAX_EVENT_CHARACTERS, Row, StoredEvent, StoredTriple, Triple, key_of
from modeling.knowledge.relations import is_relation_name, plain_name, relation_number

_HEADINGS = {
    "head": ("head", "headevent", "source", "subject", "event1"),
    "relation": ("relation", "rel", "predicate"),
    "tail": ("tail", "tailevent", "target", "object", "event2"),
    "weight": ("weight", "score", "count", "frequency"),
}
_SEPARATORS = "\t,;|"
_ROWS_ABOVE_DATA = 100
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_THOUSANDS_OR_DECIMAL = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


class _Layout(NamedTuple):
    separator: str
    first_row: int
    header: list[str]
    width: int
    head: int
    relation: int
    tail: int
    weight: int | None


class TripleTable:
    kind, origins = "triples", ()

    def __init__(self, file: SourceFile, digest: str) -> None:
        self._file, self.name, self.digest = file, str(file.name), digest
        self._layout = self._find_layout(list(islice(file.streamed_lines(), _ROWS_ABOVE_DATA)))
        self.size = sum(1 for _ in file.streamed_lines())

    def rows(self, start: int) -> Iterator[Row]:
        return (self._read(cells, line) if cells else Row() for line, cells in self._cells(start))

    def as_written(self) -> Iterator[Triple]:
        """With each relation's own name. Rows that are too short or too long are passed over."""
        layout = self._layout
        for _, cells in self._cells(0):
            if len(cells) > max(layout.head, layout.relation, layout.tail) and not any(cells[layout.width :]):
                yield Triple(cells[layout.head], cells[layout.relation], cells[layout.tail])

    def _cells(self, start: int) -> Iterator[tuple[int, list[str]]]:
        """Each row's line and cells; none for a row that is not data."""
        layout, line = self._layout, 0
        try:
            for number, (line, cells) in enumerate(_split(self._file.streamed_lines(), layout.separator)):
                if number >= start:
                    is_data = number >= layout.first_row and any(cells) and cells != layout.header
                    yield line, cells if is_data else []
        except csv.Error as error:
            raise InputError(
                f"{self.name}, after line {line}: a quoted cell does not end properly ({error})."
            ) from error

    def _read(self, cells: list[str], line: int) -> Row:
        try:
            return _as_row(cells, self._layout)
        except InputError as error:
            return Row(problem=Problem(self.name, line, str(error)))

    def _find_layout(self, lines: list[str]) -> _Layout:
        """By the first row that is a header, or that has a relation's name. Anything above it is a title."""
        layouts: list[_Layout] = []
        for separator in _SEPARATORS:
            rows = enumerate(cells for _, cells in _split(lines, separator, strict=False))
            with suppress(csv.Error):
                layouts += islice(filter(None, (_layout_of(cells, separator, number) for number, cells in rows)), 1)
        if not layouts:
            raise InputError(
                f"{self.name} is neither an ASER database nor a table of triples. A table needs the columns head, "
                "relation and tail, with relations named as in ASER (Precedence) or ATOMIC (isBefore)."
            )
        return min(layouts, key=lambda layout: layout.first_row - bool(layout.header))


def _split(lines: Iterable[str], separator: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with its line number."""
    if separator == "\t":
        # Published TSV files have no quoting, and hold stray quotes. Spreadsheets quote whole cells.
        for number, line in enumerate(lines, start=1):
            cells = (cell.strip() for cell in line.split(separator))
            yield number, [quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(c)) else c for c in cells]
    else:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        yield from ((rows.line_num, [cell.strip() for cell in row]) for row in rows)


def _layout_of(cells: list[str], separator: str, number: int) -> _Layout | None:
    names = [plain_name(cell) for cell in cells]
    head, relation, tail, weight = (
        next((names.index(name) for name in known if name in names), None) for known in _HEADINGS.values()
    )
    if head is not None and relation is not None and tail is not None:
        return _Layout(separator, number + 1, cells, len(cells), head, relation, tail, weight)
    for at, cell in enumerate(cells[1:-1], start=1):
        if is_relation_name(cell):
            has_weight = bool(re.fullmatch(r"[\d.,e+-]+", "".join(cells[at + 2 : at + 3])))
            return _Layout(separator, number, [], len(cells), at - 1, at, at + 1, at + 2 if has_weight else None)
    return None


def _as_row(cells: list[str], layout: _Layout) -> Row:
    if any(cells[layout.width :]):
        raise InputError(f"The row has more than {layout.width} cells. Quote a text that holds {layout.separator!r}.")
    cells += [""] * (layout.width - len(cells))
    head, name, tail = (" ".join(cells[at].split()) for at in (layout.head, layout.relation, layout.tail))
    if not name:
        raise InputError("The row has no relation.")
    if (relation := relation_number(name)) is None:
        if not is_relation_name(name):
            raise InputError(f"{name[:40]!r} is not a relation of ASER or ATOMIC.")
        return Row(left_out=name)
    if max(len(head), len(tail)) > MAX_EVENT_CHARACTERS:
        raise InputError(f"An event is longer than the limit of {MAX_EVENT_CHARACTERS:,} characters.")
    weight = 1.0 if layout.weight is None else _as_weight(cells[layout.weight], layout.separator)
    events = [_as_event(head), _as_event(tail)]
    # ATOMIC writes "none" where there is no tail.
    if any(event.lemmas == "none" or not any(map(str.isalpha, event.lemmas)) for event in events):
        return Row(left_out="no head or tail")
    if not weight:
        return Row(left_out="a weight of 0")
    return Row(events, [StoredTriple(events[0].key, relation, events[1].key, weight)])


def _as_event(text: str) -> StoredEvent:
    lemmas = lemmatise(text)
    return StoredEvent(key_of(lemmas), text, lemmas, "")


def _as_weight(cell: str, separator: str) -> float:
    # Where semicolons separate the cells, a point can group thousands.
    if (found := _THOUSANDS_OR_DECIMAL.fullmatch(cell)) and (found[1] == "," or separator == ";"):
        raise InputError(f"The weight {cell} could be thousands or a fraction. Write it as in 1200 or 1.2000.")
    try:
        weight = float("".join(cell.split()).replace(",", ".") or 1)
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise InputError(f"The weight {cell[:40]!r} is not a number from 0 up.")
    return weight
