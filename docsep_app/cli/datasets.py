"""The commands that make dataset folders."""

from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from annotation.errors import InputError, describe_validation_error
from annotation.folders import require_unused
from annotation.formats.reading import Reading, shelve_paths
from annotation.meanings import MeaningTable
from annotation.questions.folder import read_earlier
from annotation.questions.records import Background, Credits, Manifest
from annotation.questions.settings import BuildSettings, Recipe, parse_split
from annotation.shelf import new_shelf
from docsep_app.cli.files import Meanings, Paths, describe_findings, describe_unknown_labels
from modeling.catalog import parse_overrides
from modeling.terminal import JsonOption, messages, new_app, output, print_json, print_table, progress_bar

app = new_app("Commands on datasets.")


@app.command()
def build(
    paths: Paths,
    out: Annotated[Path, typer.Option(help="A new folder for the dataset.")],
    recipe: Annotated[Recipe, typer.Option(case_sensitive=False)] = Recipe.BALANCED,
    split: Annotated[str, typer.Option(help="Shares of train, validation and test.")] = "70:10:20",
    folds: Annotated[int, typer.Option(help="Folds by document, for cross-validation.")] = 0,
    seed: int = 0,
    keep_splits_from: Annotated[
        list[Path] | None, typer.Option(help="An earlier dataset, whose documents keep their split.")
    ] = None,
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change another build setting.")
    ] = None,
    card: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=TEXT", help="For the dataset card: title, sources, licence or labelled_by."),
    ] = None,
    meaning: Meanings = None,
    as_json: JsonOption = False,
) -> None:
    """Build multiple-choice questions from annotated documents."""
    chosen = {"recipe": recipe, "split": parse_split(split), "folds": folds, "seed": seed}
    try:
        settings = BuildSettings.model_validate(chosen | parse_overrides(assignments or []))
        background = Background(credits=Credits.model_validate(parse_overrides(card or [])))
    except ValidationError as error:
        raise InputError(f"Bad build setting. {describe_validation_error(error)}.") from error
    require_unused(out)
    meanings, earlier = MeaningTable.from_options(meaning or []), read_earlier(keep_splits_from or [])
    # Imported here, so that the other commands start without scikit-learn.
    from annotation.questions.build import build_dataset

    with new_shelf() as shelf:
        total, documents = shelve_paths(paths, reading := Reading(), shelf)
        for line in describe_findings(reading.problems, reading.notices):
            messages.print(line)
        with progress_bar() as update:
            manifest = build_dataset(
                documents,
                reading.meanings(meanings),
                settings,
                out,
                earlier,
                background,
                lambda stage, done: update(stage, done, total),
            )
    for line in describe_unknown_labels(manifest.unknown_labels):
        messages.print(line)
    if as_json:
        print_json(manifest)
    else:
        _describe(manifest, out)


def _describe(manifest: Manifest, out: Path) -> None:
    rows = []
    for name, audit in (*manifest.audit.items(), *((f"fold {n}", a) for n, a in enumerate(manifest.fold_audit, 1))):
        best = max(audit.rules, key=audit.rules.__getitem__, default=None)
        rows.append([name, audit.documents, f"{audit.questions:,}", f"{audit.rules[best]:.1%}, {best}" if best else ""])
    print_table(["Split", "Documents", "Questions", "Best cheap rule"], rows)
    if manifest.contradictions:
        output.print(f"{len(manifest.contradictions)} documents have contradictions, whose events were set aside.")
    if manifest.without_questions:
        output.print(f"{len(manifest.without_questions)} documents gave no questions; manifest.json says why.")
    output.print(f"The dataset is in {out}.")


@app.command()
def parquet(
    data: Annotated[Path, typer.Argument(help="A folder that `docsep build` wrote.")],
    out: Annotated[Path, typer.Option(help="A new folder.")],
) -> None:
    """Copy a dataset as Parquet."""
    from annotation.questions.parquet import write_parquet

    write_parquet(data, out)
    output.print(f"The dataset is in {out}.")
