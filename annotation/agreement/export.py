"""The agreement table as the DocScript paper prints it in Table 1, with the units that the paper leaves out."""

import csv
import io
from enum import StrEnum

from annotation.agreement.measures import Measure
from annotation.agreement.report import Report
from annotation.agreement.rows import Row


class TableFormat(StrEnum):
    CSV = "csv"
    MARKDOWN = "markdown"
    LATEX = "latex"


EXTENSIONS = {TableFormat.CSV: "csv", TableFormat.MARKDOWN: "md", TableFormat.LATEX: "tex"}

_FEATURES = {
    Row.EVENTS: "Events",
    Row.TIMES: "Timex",
    Row.TEMPORAL: "Temporal Dependency Links",
    Row.CAUSAL: "Causal Dependency Links",
}
_HEAD = ["Feature", "Kappa", "95% low", "95% high", "Observed", "F1", "Alpha", "Units", "Unit"]


def table_one(report: Report, questions: Measure | None, target: TableFormat) -> str:
    """No cell holds users' text. A figure that is undefined is empty."""
    rows = [_cells(name, getattr(report.overall, row), report.alpha.get(row)) for row, name in _FEATURES.items()]
    if len(report.pairs) > 1:
        rows = [[*cells[:-1], f"{cells[-1]}, summed over {len(report.pairs)} pairs of annotators"] for cells in rows]
    rows += [_cells("Script Event Prediction", questions, None)] if questions else []
    lines = [_HEAD, *rows]
    if not report.alpha:
        lines = [[cell for title, cell in zip(_HEAD, line, strict=True) if title != "Alpha"] for line in lines]
    alignment = "l" + "r" * (len(lines[0]) - 2) + "l"
    if target is TableFormat.CSV:
        output = io.StringIO()
        csv.writer(output, lineterminator="\n").writerows(lines)
        return output.getvalue()
    head, *body = ([cell or "--" for cell in line] for line in lines)
    if target is TableFormat.MARKDOWN:
        rule = ["---" if side == "l" else "---:" for side in alignment]
        return "".join(f"| {' | '.join(line)} |\n" for line in (head, rule, *body))
    top, *rest = (" & ".join(line).replace("%", r"\%") + r" \\" for line in (head, *body))
    begin = rf"\begin{{tabular}}{{{alignment}}}"
    return "\n".join([begin, r"\hline", top, r"\hline", *rest, r"\hline", r"\end{tabular}", ""])


def _cells(name: str, measure: Measure, alpha: float | None) -> list[str]:
    figures = [measure.kappa, *(measure.interval or (None, None)), measure.observed, measure.f1, alpha]
    return [name, *("" if value is None else f"{value:.3f}" for value in figures), str(measure.units), measure.unit]
