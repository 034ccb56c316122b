"""Prints one table of the dense benchmark. Run again with the same OUT, it goes on where it stopped.

DOCSEP_CORPORA=FOLDER python -m benchmarks.dense TABLE OUT
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean

from benchmarks.dense.data import FOLDS, dense_dataset
from benchmarks.dense.folds import Answer, Outcome, run_fold
from benchmarks.dense.tables import TABLES
from modeling.data.dataset import DatasetFolder
from modeling.evaluation.accuracy import interval, resampled_interval

HEADINGS = ("Row", "Validation", "Test", "Against the first", "Never validated on", "By fold", "Questions", "Seconds")


def pooled(outcomes: list[Outcome]) -> dict[str, Answer]:
    return {question: answer for outcome in outcomes for question, answer in outcome.test.items()}


def cells(outcomes: list[Outcome], first: dict[str, Answer], validated_on: set[str]) -> list[str]:
    test = pooled(outcomes)
    documents, hits = [answer.document for answer in test.values()], [answer.right for answer in test.values()]
    differences = [answer.right - first[question].right for question, answer in test.items()]
    low, high = interval(documents, hits)
    least, most = resampled_interval(documents, differences)
    return [
        f"{fmean((o.validation for o in outcomes), [o.validation_questions for o in outcomes]):.1%}",
        f"{fmean(hits):.1%} ({100 * low:.1f} to {100 * high:.1f})",
        f"{100 * fmean(differences):+.1f} ({100 * least:+.1f} to {100 * most:+.1f})",
        f"{fmean(answer.right for answer in test.values() if answer.document not in validated_on):.1%}",
        ", ".join(f"{fmean(answer.right for answer in outcome.test.values()):.1%}" for outcome in outcomes),
        f"{len(test):,}",
        f"{fmean(outcome.seconds for outcome in outcomes):.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("out", type=Path)
    parser.add_argument("--workers", type=int, default=2, help="Folds trained at once, each on one core.")
    arguments = parser.parse_args()
    table = TABLES[arguments.table]
    data, rows = dense_dataset(arguments.out, table.recipe), [row.with_knowledge(arguments.out) for row in table.rows]
    validated_on = {e.prompt.text.id for fold in FOLDS for e in DatasetFolder(data, fold).examples("validation")}
    print(f"| {' | '.join(HEADINGS)} |\n{'| --- ' * len(HEADINGS)}|")
    with ProcessPoolExecutor(arguments.workers, max_tasks_per_child=1) as pool:
        running = [[pool.submit(run_fold, row, data, fold) for fold in table.folds] for row in rows]
        first = pooled([fold.result() for fold in running[0]])
        for row, folds in zip(rows, running, strict=True):
            figures = cells([fold.result() for fold in folds], first, validated_on)
            print(f"| {row.title} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
