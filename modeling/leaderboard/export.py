"""A leaderboard as CSV, Markdown and LaTeX."""

import re
from collections.abc import Callable

from annotation.spreadsheets import as_csv
from modeling.leaderboard.records import Leaderboard, RankedModel

_HEADINGS = ["Model", "Accuracy (%)", "95% interval", "Against the best", "p", "p (Holm)", "Training (s)"]
_COLUMNS = (
    "kind name detail accuracy low high seeds seed_deviation difference difference_low difference_high p adjusted_p "
    "training_seconds unreadable questions documents folds sample dataset"
)
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\u00b1": r"$\pm$"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}"}
_LATEX |= {sign: f"\\{sign}" for sign in "&%$#_{}"}


def caption(board: Leaderboard) -> str:
    folds, share = board.scope.folds, board.scope.share
    sample = "" if share == 1 else f", a {100 * share:g}% sample"
    source = f" of dataset {board.dataset_digest[:12]}" if board.dataset_digest else ""
    documents = f"{board.documents:,} document{'s' * (board.documents > 1)}"
    return (
        f"Accuracy on {board.questions:,} test questions from {documents}{source} "
        f"(fold{'s' * (len(folds) > 1)} {', '.join(map(str, folds))}{sample}). Each interval spans both a bootstrap "
        "over documents and an interval over questions, and p is from a paired permutation test over documents."
    )


def readable_rows(board: Leaderboard) -> list[list[str]]:
    """With the headings first. Of the cheap rules, only the best."""
    rules = [rule.model_copy(update={"name": f"Best cheap rule: {rule.name}"}) for rule in board.rules[:1]]
    others = (
        [f"{other.name} ({other.questions:,} questions)", f"{100 * other.accuracy:.1f}", *[""] * (len(_HEADINGS) - 2)]
        for other in (*rules, *board.people)
    )
    return [_HEADINGS, *map(_readable, board.rows), *others]


def _readable(row: RankedModel) -> list[str]:
    remarks = [
        row.detail,
        f"{row.seeds} seeds" * (row.seeds > 1),
        f"{row.unreadable:.1%} unreadable" * bool(row.unreadable),
    ]
    name = f"{row.model} ({said})" if (said := "; ".join(filter(None, remarks))) else row.model
    spread = "" if row.seed_deviation is None else f" \u00b1 {100 * row.seed_deviation:.1f}"
    comparison = ["", "", ""]
    if gap := row.against_best:
        difference = f"{100 * gap.difference:+.1f} ({100 * gap.interval[0]:+.1f} to {100 * gap.interval[1]:+.1f})"
        comparison = [difference, *(f"{p:.3f}" if p >= 0.001 else "<0.001" for p in (gap.p, gap.adjusted_p))]
    span = f"{100 * row.interval[0]:.1f} to {100 * row.interval[1]:.1f}"
    return [
        " ".join(name.split()),
        f"{100 * row.accuracy:.1f}{spread}",
        span,
        *comparison,
        f"{row.training_seconds:.0f}",
    ]


def as_markdown(board: Leaderboard) -> str:
    headings, *rows = (
        [re.sub(r"([\\|`*<\[\]&~$]|\b_|_\b)", r"\\\1", cell) for cell in row] for row in readable_rows(board)
    )
    lines = [headings, ["---", *["---:"] * (len(headings) - 1)], *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines) + f"\n{caption(board)}\n"


def as_latex(board: Leaderboard) -> str:
    """Needs the booktabs package."""
    escapes = str.maketrans(_LATEX)
    headings, *rows = (" & ".join(cell.translate(escapes) for cell in row) + r" \\" for row in readable_rows(board))
    models, others = rows[: len(board.rows)], rows[len(board.rows) :]
    lines = [
        r"\begin{table*}",
        r"\centering\small",
        rf"\begin{{tabular}}{{p{{0.3\linewidth}}{'r' * (len(_HEADINGS) - 1)}}}",
        *(r"\toprule", headings, r"\midrule", *models),
        *([r"\midrule", *others] if others else []),
        r"\bottomrule",
        r"\end{tabular}",
        rf"\caption{{{caption(board).translate(escapes)}}}",
        r"\end{table*}",
    ]
    return "".join(f"{line}\n" for line in lines)


def as_table(board: Leaderboard) -> str:
    """Every figure, unrounded, and every cheap rule."""
    rows: list[dict[str, object]] = []
    for row in board.rows:
        own = row.model_dump() | {"kind": "model", "name": row.model, "low": row.interval[0], "high": row.interval[1]}
        if gap := row.against_best:
            own |= gap.model_dump() | {"difference_low": gap.interval[0], "difference_high": gap.interval[1]}
        scope = {"folds": " ".join(map(str, board.scope.folds)), "sample": board.scope.share}
        rows.append(own | scope | {"questions": board.questions, "documents": board.documents})
    for kind, others in (("rule", board.rules), ("people", board.people)):
        rows += (other.model_dump() | {"kind": kind} for other in others)
    columns, shared = _COLUMNS.split(), {"dataset": board.dataset_digest}
    return as_csv([columns, *([(row | shared).get(column) for column in columns] for row in rows)])


FORMATS: dict[str, Callable[[Leaderboard], str]] = {"csv": as_table, "md": as_markdown, "tex": as_latex}
