"""The `leaderboard` command."""

from pathlib import Path
from typing import Annotated

import typer

from annotation.errors import InputError
from modeling.catalog import ENTRIES, parse_overrides
from modeling.cli import DataOption, SampleOption
from modeling.data.opening import open_dataset
from modeling.entry import Preset
from modeling.leaderboard.contenders import contenders_of
from modeling.leaderboard.export import FORMATS, caption, readable_rows
from modeling.leaderboard.folder import manifest_of, scored_runs, train_all, write_leaderboard
from modeling.leaderboard.plan import plan_runs
from modeling.leaderboard.records import QuestionScope
from modeling.terminal import JsonOption, messages, new_app, output, print_json, print_table, progress_bar

app = new_app("Compare models.")


@app.command()
def leaderboard(
    data: DataOption,
    out: Annotated[Path, typer.Option(help="Holds the runs and the table. Finished runs there are kept.")],
    models: Annotated[
        list[str] | None, typer.Argument(help="Names from `docsep models`, or `all`. With none, only ranks.")
    ] = None,
    preset: Annotated[Preset, typer.Option(case_sensitive=False)] = Preset.CPU,
    seeds: Annotated[int, typer.Option(min=1, max=100, help="Runs of each model on each fold.")] = 1,
    folds: Annotated[list[int] | None, typer.Option("--fold", min=1, help="By default, every fold.")] = None,
    sample: SampleOption = 1,
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="[MODEL.]KEY=VALUE", help="Change one setting.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Train several models on a dataset, and rank them on the same test questions."""
    dataset, manifest = open_dataset(data, max(folds or [1])), manifest_of(data)
    every_fold = range(1, max(1, manifest.options.folds if manifest else 1) + 1)
    scope = QuestionScope(folds=tuple(sorted(set(folds or every_fold))), share=sample)
    failures = {}
    if models:
        names = [name for listed in models for name in listed.replace(",", " ").lower().split()]
        if "all" in names:
            names = [e.name for e in ENTRIES if dataset.has_documents or not e.settings_type.reads_documents]
        runs = plan_runs(names, preset, seeds, scope.folds, parse_overrides(assignments or []))
        contenders_of(scored_runs(out), dataset.digest, {})  # refuses another dataset's runs before hours are spent
        with progress_bar() as update:
            failures = train_all(runs, data, out, preset, sample, update)
    for name, cause in failures.items():
        messages.print(f"{name} failed. {cause}")
    board = write_leaderboard(data, dataset.digest, out, scope if models or folds or sample < 1 else None)
    if as_json:
        print_json(board)
    else:
        # The files have all columns, which no terminal has room for.
        headings, *rows = ([row[column] for column in (0, 1, 2, 5, 6)] for row in readable_rows(board))
        print_table(headings, rows)
        output.print(f"\n{caption(board)}\nThe table is in {out / 'leaderboard'}.{{{','.join(FORMATS)}}}.")
    if failures:
        raise InputError(f"{len(failures)} of the runs failed. The same command tries them again.")
