"""The `models`, `train` and `evaluate` commands."""

from pathlib import Path
from typing import Annotated

import typer

from annotation.questions.settings import Split
from modeling.catalog import ENTRIES, find_model, parse_overrides
from modeling.entry import Preset
from modeling.evaluation.accuracy import Evaluation
from modeling.evaluation.evaluate import evaluate_run
from modeling.terminal import JsonOption, if_killed, messages, new_app, output, print_json, print_table, progress_bar
from modeling.training.train import advice_if_killed
from modeling.training.train import train as train_run

app = new_app("Train and evaluate models on a DocSEP dataset.")

DataOption = Annotated[
    Path, typer.Option("--data", help="A folder that `docsep build` wrote, or one with MCNC's files.")
]
SampleOption = Annotated[
    float, typer.Option(min=0.001, max=1, help="Score only this share of the questions, the same for every model.")
]


@app.command()
def models(as_json: JsonOption = False) -> None:
    """List the models. With --json, also every preset's settings."""
    if not as_json:
        print_table(["Name", "What it does"], [(entry.name, entry.summary) for entry in ENTRIES])
        return
    print_json(
        [
            {
                "name": entry.name,
                "title": entry.title,
                "summary": entry.summary,
                "presets": {preset: entry.settings(preset, {}) for preset in Preset},
            }
            for entry in ENTRIES
        ]
    )


@app.command()
def train(
    model: Annotated[str, typer.Argument(help="A name from `docsep models`.")],
    data: DataOption,
    out: Annotated[Path, typer.Option(help="The run folder. An interrupted run there is resumed.")],
    preset: Annotated[Preset, typer.Option(case_sensitive=False)] = Preset.CPU,
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change one setting.")
    ] = None,
    test: Annotated[bool, typer.Option("--test", help="Score the test split once, at the end.")] = False,
    fold: Annotated[int, typer.Option(help="For a dataset that was built with folds.")] = 1,
    sample: SampleOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Train a model on a dataset."""
    entry, overrides = find_model(model), parse_overrides(assignments or [])
    killed = (
        f"\nTraining was killed. The same command resumes it. {advice_if_killed(entry.settings(preset, overrides))}"
    )
    with if_killed(killed), progress_bar() as update:
        record = train_run(
            entry, data, out, preset, overrides, test, lambda p: update(p.stage, p.done, p.total), fold, sample
        )
    if as_json:
        print_json(record)
        return
    for line in (
        *record.notes,
        *map(_describe, record.evaluations.values()),
        f"The finished run is in {out}.",
    ):
        output.print(line)


@app.command()
def evaluate(
    run: Annotated[Path, typer.Argument(help="A folder that `docsep train` wrote.")],
    data: DataOption,
    split: Split = "test",
    predictions: Annotated[Path | None, typer.Option(help="Write each question's scores to this file.")] = None,
    fold: Annotated[int | None, typer.Option(help="By default the one that the run was trained for.")] = None,
    knowledge: Annotated[Path | None, typer.Option(help="The run's knowledge base, if it has moved.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Score a trained model on one split of any dataset."""
    evaluation = evaluate_run(run, data, split, predictions, fold, knowledge)
    if seen := evaluation.documents_seen_in_training:
        messages.print(f"Warning: the model was trained on {seen} of these {evaluation.documents} documents.")
    if as_json:
        print_json(evaluation)
    else:
        output.print(_describe(evaluation))


def _describe(evaluation: Evaluation) -> str:
    low, high = evaluation.interval
    unreadable = f"; unreadable, and so wrong: {evaluation.unreadable:,}" if evaluation.unreadable else ""
    return (
        f"{evaluation.model} on {evaluation.split}: {evaluation.accuracy:.1%} (95% interval {low:.1%} to {high:.1%}; "
        f"{evaluation.questions:,} questions from {evaluation.documents:,} documents; chance {evaluation.chance:.0%}"
        f"{unreadable})"
    )
