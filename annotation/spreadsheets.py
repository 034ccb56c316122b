import csv
import io
from collections.abc import Iterable, Sequence

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """For users' text: a cell that a spreadsheet would run as a formula gets an apostrophe in front."""
    output = io.StringIO()
    # All text is quoted, since spreadsheets in many countries would split a bare cell at a semicolon.
    csv.writer(output, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return output.getvalue()


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
