import csv
import io
from collections.abc import Iterable, Sequence

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    """For users' text: a cell that a spreadsheet would run as a formula gets an apostrophe in front."""
    output = io.StringIO()
    cells = ([f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell for cell in row] for row in rows)
    # Quoted throughout, since spreadsheets in many countries would split a bare cell at a semicolon.
    csv.writer(output, quoting=csv.QUOTE_ALL).writerows(cells)
    return output.getvalue()
