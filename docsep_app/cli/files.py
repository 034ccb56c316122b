"""The commands that work on files, with no server or database."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from annotation.agreement.export import TableFormat, table_one
from annotation.agreement.measures import Measure
from annotation.agreement.report import Table, compare_annotators
from annotation.agreement.rows import Row
from annotation.contracts import propose_cut
from annotation.errors import InputError, Problem
from annotation.formats.reading import Reading, read_paths
from annotation.formats.sources import Findings
from annotation.formats.writing import Export, Format, export
from annotation.inspection import inspect as inspect_reading
from annotation.meanings import MeaningTable
from modeling.terminal import JsonOption, messages, new_app, output, print_json, print_table, progress_bar

app = new_app("Commands on files.")

Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders.")]
Meanings = Annotated[
    list[str] | None, typer.Option("--meaning", metavar="LABEL=MEANING", help="Give a link label its meaning.")
]
TextColumn = Annotated[str, typer.Option(help="The column of a table that holds the text, if its name is unusual.")]
Contract = Annotated[
    bool, typer.Option("--contract", help="Keep a raw text's first 2,500 words, without the definitions.")
]
_NOTICES_SHOWN = 10


@app.command()
def inspect(paths: Paths, meaning: Meanings = None, text_column: TextColumn = "", as_json: JsonOption = False) -> None:
    """Count annotations, and list problems and contradictions."""
    meanings = MeaningTable.from_options(meaning or [])
    reading = read_paths(paths, text_column).require_documents()
    found = inspect_reading(reading, reading.meanings(meanings))
    if as_json:
        print_json(found)
        return
    output.print(
        f"{found.documents:,} documents, {found.events:,} events, {found.times:,} times, {found.spans:,} spans, "
        f"{found.links:,} links, {len(found.contradictions):,} contradictions, {len(found.problems):,} problems"
    )
    for contradiction in found.contradictions:
        links = (f"{name} {words}" for name, words in zip(contradiction.links, contradiction.explanation, strict=True))
        output.print(f"Contradiction in {contradiction.document}: {'; '.join(links)}")
    for line in (*describe_findings(found.problems, found.notices), *describe_unknown_labels(found.unknown_labels)):
        output.print(line)


@app.command()
def convert(
    paths: Paths,
    to: Annotated[Format, typer.Option(case_sensitive=False)],
    out: Annotated[Path, typer.Option(help="The folder to write to.")],
    meaning: Meanings = None,
    text_column: TextColumn = "",
    contract: Contract = False,
) -> None:
    """Convert documents, and list what the target format cannot hold."""
    meanings = MeaningTable.from_options(meaning or [])
    reading = read_reporting(paths, text_column=text_column)
    documents = [propose_cut(d).apply(d) if contract and not d.spans else d for d in reading.documents]
    _save(export(documents, to, reading.schema, reading.meanings(meanings)), len(documents), out)


@app.command()
def wikipedia(
    titles: Annotated[list[str], typer.Argument(metavar="TITLE...", help="Titles or addresses of articles.")],
    out: Annotated[Path, typer.Option(help="The folder to write to.")],
    language: str = "en",
) -> None:
    """Fetch articles as JSON Lines, with their revision and licence."""
    from annotation.formats.wikipedia import fetch_articles

    reading, findings = Reading(), Findings("Titles")
    with progress_bar() as update:
        reading.documents += fetch_articles(
            titles, language, findings, lambda done: update("Fetching", done, len(titles))
        )
    reading.add(findings)
    for line in describe_findings(reading.require_documents().problems, reading.notices):
        messages.print(line)
    _save(export(reading.documents, Format.JSONL), len(reading.documents), out)


def _save(exported: Export, documents: int, out: Path) -> None:
    kept = exported.save(out)
    output.print(f"Wrote {documents:,} documents to {out}.")
    for what, count in exported.left_out.items():
        output.print(f"Left out or changed: {what} ({count:,})")
    for name in kept:
        output.print(f"Kept the {name} that was there; it may lack these documents' types.")


@app.command()
def agreement(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR DIR...", help="One folder per annotator.")],
    meaning: Meanings = None,
    table: Annotated[
        TableFormat | None, typer.Option(case_sensitive=False, help="Print only the table for a paper.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure agreement between annotators. Documents are matched by name."""
    if len(folders) < 2:
        raise InputError("Agreement needs two or more folders, one for each annotator.")
    meanings = MeaningTable.from_options(meaning or [])
    readings = {name: read_reporting([folder], meanings) for name, folder in _name_annotators(folders).items()}
    for reading in readings.values():
        meanings = reading.meanings(meanings)
    report = compare_annotators({name: reading.documents for name, reading in readings.items()}, meanings)
    pairs = report.pairs
    if not pairs:
        raise InputError(f"No document has the same name in two of {', '.join(map(str, folders))}.")
    for pair in pairs:
        if pair.unmatched:
            messages.print(f"Only one of {' and '.join(pair.annotators)} has: {', '.join(pair.unmatched)}")
    if as_json:
        print_json(report)
    elif table:
        typer.echo(table_one(report, None, table), nl=False)
    else:
        for pair in pairs:
            _print_agreement(" and ".join(pair.annotators), pair)
        if len(pairs) > 1:
            _print_agreement("All pairs, pooled", report.overall)
            alphas = ", ".join(f"{row} {_figure(alpha)}" for row, alpha in report.alpha.items())
            output.print(f"Krippendorff's alpha: {alphas}")
            output.print(f"Span F1, as the mean over pairs: {_figure(report.overall.spans.mean_f1)}")


def read_reporting(paths: list[Path], meanings: MeaningTable | None = None, text_column: str = "") -> Reading:
    reading = read_paths(paths, text_column).require_documents()
    links = (link for document in reading.documents for link in document.links)
    unknown = reading.meanings(meanings).unknown_labels(links) if meanings else {}
    for line in (*describe_findings(reading.problems, reading.notices), *describe_unknown_labels(unknown)):
        messages.print(line)
    return reading


def describe_findings(problems: list[Problem], notices: list[Problem]) -> Iterable[str]:
    yield from (f"Problem: {problem}" for problem in problems)
    yield from (f"Note: {notice}" for notice in notices[:_NOTICES_SHOWN])
    if len(notices) > _NOTICES_SHOWN:
        yield f"Note: {len(notices) - _NOTICES_SHOWN} more notes; `docsep inspect --json` lists them all."


def describe_unknown_labels(counts: dict[str, int]) -> Iterable[str]:
    for label, count in counts.items():
        yield f"Unknown label {label!r} ({count:,} links) means nothing. Map it with --meaning {label}=MEANING."


def _name_annotators(folders: list[Path]) -> dict[str, Path]:
    for names in ([folder.resolve().name for folder in folders], [str(folder) for folder in folders]):
        if len(set(names)) == len(folders):
            return dict(zip(names, folders, strict=True))
    return {f"{folder} ({number})": folder for number, folder in enumerate(folders, start=1)}


def _print_agreement(who: str, table: Table) -> None:
    print_table(
        ["", "Kappa", "95% interval", "Observed", "F1", "Relaxed F1", "Units"],
        [[row, *_measure_cells(getattr(table, row))] for row in Row],
        title=f"{who}, {table.documents} documents",
    )


def _measure_cells(measure: Measure) -> list[str]:
    interval = " to ".join(map(_figure, measure.interval)) if measure.interval else "-"
    shares = map(_figure, (measure.observed, measure.f1, measure.relaxed_f1))
    return [_figure(measure.kappa), interval, *shares, f"{measure.units:,} {measure.unit}"]


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"
