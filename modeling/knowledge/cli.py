"""The `knowledge` commands on files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from modeling.data.events import Event
from modeling.knowledge import searching
from modeling.knowledge.engines.address import configured_url
from modeling.knowledge.indexing import build_knowledge
from modeling.knowledge.manifest import KnowledgeManifest
from modeling.knowledge.sources.opening import open_source
from modeling.terminal import JsonOption, messages, new_app, output, print_json, print_table, progress_bar

app = new_app("Index and search bases of event knowledge.")

Files = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="ASER's SQLite files, TSV or CSV triples, or dataset folders.")
]
Url = Annotated[str, typer.Option(help="An Elasticsearch or OpenSearch server; by default DOCSEP_SEARCH_URL.")]


@app.command()
def index(
    files: Files,
    out: Annotated[Path, typer.Option(help="A knowledge base there is replaced once the new one is complete.")],
    url: Url = "",
    fold: Annotated[int, typer.Option(help="Whose training graphs a dataset gives.")] = 1,
    parser: Annotated[str, typer.Option(help="A spaCy pipeline, for the parts of a dataset's events.")] = "",
    as_json: JsonOption = False,
) -> None:
    """Index event knowledge. Run again after an interruption, it resumes."""
    with progress_bar() as update:
        update("Checking the files", 0, 0)
        sources = [open_source(path, str(path), fold, parser) for path in files]
        manifest = build_knowledge(sources, out, url or configured_url(), update)
    print_import(manifest, as_json)


def print_import(manifest: KnowledgeManifest, as_json: bool) -> None:
    for line in _losses(manifest):
        messages.print(line)
    if as_json:
        print_json(manifest)
    else:
        output.print(f"Indexed {manifest.events:,} events and {manifest.triples:,} triples with {manifest.engine}.")


def _losses(manifest: KnowledgeManifest) -> Iterator[str]:
    for source in manifest.sources:
        if source.left_out:
            reasons = source.describe_left_out()
            yield f"{source.name}: left out {sum(source.left_out.values()):,} rows: {reasons}."
        yield from (f"Not read: {problem}" for problem in source.problems)
        if more := source.problem_count - len(source.problems):
            yield f"{source.name}: {more:,} more rows were not read."


@app.command()
def search(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `docsep knowledge index` wrote.")],
    verb: Annotated[str, typer.Option()],
    subject: str = "",
    direct: Annotated[str, typer.Option("--object")] = "",
    indirect: Annotated[str, typer.Option(help="The indirect or prepositional object.")] = "",
    limit: Annotated[int, typer.Option(min=1, max=10**6, help="The most triples to show.")] = searching.TRIPLES_SHOWN,
    url: Url = "",
    as_json: JsonOption = False,
) -> None:
    """Find the stored event that best matches one, and its triples."""
    found = searching.search(folder, Event(verb, subject, direct, indirect), url, limit)
    if as_json:
        print_json(found)
        return
    if found.candidates:
        rows = (
            (c.event, f"{c.bm25:.2f}", ", ".join(c.equal_parts), c.score, "chosen" * c.chosen) for c in found.candidates
        )
        print_table(["Candidate", "BM25", "Equal parts", "Score", ""], rows)
        output.print()
    if found.event is None:
        output.print(f"No knowledge: no event scores {found.threshold} or more.")
    elif found.triples:
        print_table(["Head", "Relation", "Tail"], ((t.head, t.relation, t.tail) for t in found.triples))
    else:
        output.print("The chosen event has no triples.")
