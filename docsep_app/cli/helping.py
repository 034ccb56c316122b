"""The commands that put trained models to work on documents."""

from pathlib import Path
from typing import Annotated

import typer

from annotation.errors import InputError
from annotation.meanings import MeaningTable
from annotation.stages import Layer
from docsep_app.cli.files import Meanings, Paths, read_reporting
from modeling.catalog import parse_overrides
from modeling.entry import Preset
from modeling.evaluation.matches import Match
from modeling.prediction import Predictor
from modeling.terminal import JsonOption, messages, new_app, output, print_json, print_table, progress_bar

app = new_app("Use a trained run.")
suggest_app = new_app("Train and use the models that suggest events, times and links.")

Model = Annotated[Path, typer.Argument(help="A folder that `docsep suggest train` wrote.")]
_CONTEXT_CHARACTERS = 30


@app.command()
def predict(
    run: Annotated[Path, typer.Argument(help="A folder that `docsep train` wrote.")],
    path: Annotated[Path, typer.Argument(help="One document, annotated or not.")],
    chain: Annotated[
        str, typer.Option(help="Events by id or words, between commas. By default, the first four of the text.")
    ] = "",
    document: Annotated[str, typer.Option(help="Its name, if PATH holds several.")] = "",
    tagger: Annotated[Path | None, typer.Option(help="Finds the events of a text that has none marked.")] = None,
    knowledge: Annotated[Path | None, typer.Option(help="The run's knowledge base, if it has moved.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many to print. --json has them all.")] = 10,
    as_json: JsonOption = False,
) -> None:
    """Rank the events of a document by how likely each is to come next after a chain."""
    documents = read_reporting([path]).documents
    if len(chosen := [found for found in documents if document in ("", found.name)]) != 1:
        names = ", ".join(found.name for found in documents[:10])
        raise InputError(f"{path} holds {len(documents):,} documents. Choose one with --document, such as: {names}.")
    names_in_chain = [name.strip() for name in chain.split(",") if name.strip()]
    result, text = Predictor(run, tagger, knowledge).predict(chosen[0], names_in_chain), chosen[0].text
    if result.events_from == "word list":
        messages.print("No event is marked, so words that were events in training were taken. --tagger finds more.")
    if result.seen_in_training:
        messages.print("Warning: the model was trained on this document.")
    if as_json:
        print_json(result)
        return
    print_table(["Chain", "Id"], [(event.text, event.id) for event in result.chain])
    output.print()
    rows = (
        (
            e.text,
            e.id,
            f"{e.score:.3f}",
            " ".join(text[max(0, e.start - _CONTEXT_CHARACTERS) : e.end + _CONTEXT_CHARACTERS].split()),
        )
        for e in result.ranking[:top]
    )
    print_table(["Next", "Id", "Score", "Where"], rows)


@suggest_app.command()
def train(
    layer: Annotated[Layer, typer.Argument(case_sensitive=False, help="`spans` trains the tagger.")],
    paths: Paths,
    out: Annotated[Path, typer.Option(help="The model's folder. An interrupted training there is resumed.")],
    preset: Annotated[Preset, typer.Option(case_sensitive=False)] = Preset.CPU,
    assignments: Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE")] = None,
    meaning: Meanings = None,
    as_json: JsonOption = False,
) -> None:
    """Train the tagger, or a link extractor, on annotated files."""
    from modeling.extraction.teaching import teach  # here, so that other commands start without scikit-learn

    meanings, overrides = MeaningTable.from_options(meaning or []), parse_overrides(assignments or [])
    reading = read_reporting(paths, None if layer is Layer.SPANS else meanings)
    with progress_bar() as update:
        record = teach(
            layer,
            reading.documents,
            reading.meanings(meanings),
            out,
            preset,
            overrides,
            lambda p: update(p.stage, p.done, p.total),
        )
    if as_json:
        print_json(record)
        return
    output.print("\n".join([*record.notes, f"The model is in {out}."]))
    if record.scores:
        _print_scores(record.scores, f"On {record.held_out:,} held-out documents")


@suggest_app.command()
def evaluate(model: Model, paths: Paths, meaning: Meanings = None, as_json: JsonOption = False) -> None:
    """Score a tagger or a link extractor on annotated files."""
    from modeling.extraction.suggesting import Trained
    from modeling.extraction.teaching import by_meaning

    trained, reading = Trained(model), read_reporting(paths)
    meanings = reading.meanings(MeaningTable.from_options(meaning or []))
    if seen := sum(trained.has_seen(document.text) for document in reading.documents):
        messages.print(f"Warning: the model was trained on {seen:,} of these {len(reading.documents):,} documents.")
    scores = trained.model.evaluate([by_meaning(document, meanings) for document in reading.documents])
    if as_json:
        print_json(scores)
    else:
        _print_scores(scores, f"On {len(reading.documents):,} documents")


@suggest_app.command()
def apply(model: Model, paths: Paths, meaning: Meanings = None, as_json: JsonOption = False) -> None:
    """List what a tagger or a link extractor would add to each document."""
    from modeling.extraction.suggesting import Trained, suggest

    trained, reading = Trained(model), read_reporting(paths)
    meanings, schema = (
        reading.meanings(MeaningTable.from_options(meaning or [])),
        reading.schema if reading.has_meanings else None,
    )
    found = {document.name: suggest([trained], document, schema, meanings) for document in reading.documents}
    if as_json:
        print_json(found)
        return
    for document in reading.documents:
        own, words = found[document.name], {span.id: span.quote(document.text) for span in document.spans}
        for reason in own.withheld.values():
            messages.print(f"{document.name}: {reason}")
        rows = [(s.span.type, f"{s.span.quote(document.text)} at {s.span.start}", s.confidence) for s in own.spans]
        rows += [(s.link.label, f"{words[s.link.source]} to {words[s.link.target]}", s.confidence) for s in own.links]
        print_table(["Type", "Where", "Confidence"], rows, title=document.name)


def _print_scores(scores: dict[str, Match], title: str) -> None:
    rows = ((name, *(f"{v:.3f}" for v in (m.precision, m.recall, m.f1)), f"{m.gold:,}") for name, m in scores.items())
    print_table(["", "Precision", "Recall", "F1", "In gold"], rows, title=title)
