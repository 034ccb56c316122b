"""Imports into a project and exports from it, on the database in the data folder. The server need not be running."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Annotated, Literal

import typer
from pydantic import ValidationError

from annotation.errors import InputError, describe_validation_error
from annotation.formats.reading import files_at
from annotation.meanings import MeaningTable
from docsep_app.cli.files import Contract, Meanings, TextColumn, describe_findings, describe_unknown_labels
from docsep_app.cli.server import start_django
from modeling.catalog import parse_overrides
from modeling.terminal import JsonOption, messages, new_app, output, print_json

app = new_app("Commands on a project.")

ProjectName = Annotated[str, typer.Option("--project", help="Its name, or the number in its address.")]
Admin = Annotated[str, typer.Option("--user", help="The admin to act as; by default the project's first.")]


@app.command("import")
def import_(
    project: ProjectName,
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH...", help="Files, folders or a project's archive.")
    ] = None,
    titles: Annotated[
        list[str] | None, typer.Option("--wikipedia", metavar="TITLE", help="An article, in place of files.")
    ] = None,
    language: str = "en",
    owner: Annotated[
        str, typer.Option("--as", help="gold, start, text, folders, or user:NAME for that person's work.")
    ] = "gold",
    people: Annotated[
        list[str] | None,
        typer.Option(
            "--person",
            metavar="NAME=WHO",
            help="Who a folder or an archive's name is: a member, gold, start, text or new.",
        ),
    ] = None,
    stages: Annotated[int | None, typer.Option(help="How many stages gold is for; by default all.")] = None,
    types: Annotated[
        Literal["add", "replace", "keep"], typer.Option(help="What to do with the files' schema.")
    ] = "add",
    meaning: Meanings = None,
    kinds: Annotated[
        list[str] | None, typer.Option("--kind", metavar="TYPE=event|time", help="What a span type counts as.")
    ] = None,
    contract: Contract = False,
    text_column: TextColumn = "",
    preview: Annotated[
        bool, typer.Option("--preview", help="Only read, and leave the import to be confirmed on its page.")
    ] = False,
    create: Annotated[bool, typer.Option("--create", help="Make the project if there is none of that name.")] = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="Go on even if the schema's change touches existing annotations.")
    ] = False,
    user: Admin = "",
    as_json: JsonOption = False,
) -> None:
    """Import documents, annotations or a whole project."""
    if bool(paths) == bool(titles):
        raise InputError("Name either files or --wikipedia titles.")
    files, meanings = files_at(paths or []), MeaningTable.from_options(meaning or [])
    start_django()
    from docsep_app.cli.acting import find_admin, member_id, run_to_end
    from docsep_app.queries.imports import detail
    from docsep_app.services import confirming, previews

    admin = find_admin(project, user, create)
    words = ("gold", "start", "text", "new", "folders")
    given = {
        name: who if who in words else member_id(admin.project, who)
        for name, who in parse_overrides(people or []).items()
    }
    as_typed = {label.casefold(): label for label in (option.rpartition("=")[0].strip() for option in meaning or [])}
    try:
        choices = confirming.ImportChoices(
            owner=owner if owner in words else member_id(admin.project, owner.removeprefix("user:")),
            people=given,
            stages=stages,
            types=types,
            meanings={as_typed[label]: value for label, value in meanings.overrides.items()},
            kinds=parse_overrides(kinds or []),
        )
    except ValidationError as error:
        raise InputError(f"Bad option. {describe_validation_error(error)}.") from error

    def opened() -> Iterator[tuple[str, IO[bytes]]]:
        for file in files:
            with file.opener() as stream:
                # Folders above the files, which may be hidden ones, say nothing about them.
                yield "/".join(part.lstrip(".") for part in file.name.parts if part.strip("./")), stream

    if titles:
        upload = previews.start_fetching(admin.project, admin.user, titles, language)
    else:
        upload = previews.start_upload(admin.project, admin.user, opened(), contract, text_column)
    run_to_end(upload.reading)
    read = detail(upload)
    found = read.preview
    assert found
    unknown = {label: n for label, n in read.unknown_labels.items() if label.casefold() not in as_typed}
    for line in (*describe_findings(found.problems, found.notices), *describe_unknown_labels(unknown)):
        messages.print(line)
    messages.print(f"Read {found.documents:,} documents, {found.spans:,} spans and {found.links:,} links.")
    if preview:
        messages.print(f"Nothing is imported yet. Confirm it at /projects/{admin.project_id}/imports/{upload.pk}.")
    else:
        # Someone who is already in the project under a folder's or an archive's name is that person.
        members = dict(admin.project.memberships.values_list("user__username", "user"))
        names = found.archive.people if found.archive else found.folders
        usual = {
            name: members.get(name) or {"gold": "gold", "starting point": "start"}.get(name, "new") for name in names
        }
        choices = choices.model_copy(update={"people": usual | choices.people})
        if consequences := confirming.confirm(upload, admin.user, choices):
            if not yes:
                raise InputError("\n".join([*consequences, "Add --yes to go on."]))
            confirming.confirm(upload, admin.user, choices, consequences)
        upload.refresh_from_db()
        assert upload.storing
        run_to_end(upload.storing)
    result = detail(upload)
    if as_json:
        print_json(result)
    elif report := result.report:
        for line in describe_findings(report.problems, []):
            messages.print(line)
        output.print(
            f"Added {report.added:,} documents, stored annotations for {report.annotated:,}, "
            f"and found {report.unchanged:,} already here."
        )


@app.command()
def export(
    project: ProjectName,
    to: Annotated[
        Literal["brat", "jsonl", "maven-ere", "maven-ere-test", "timeml", "graphml", "graph-json", "archive"],
        typer.Option(help="`archive` is the whole project."),
    ],
    out: Annotated[Path, typer.Option(help="The zip file to write.")],
    of: Annotated[str, typer.Option(help="gold, everyone, or user:NAME for that person's work.")] = "gold",
    unfinished: Annotated[bool, typer.Option("--unfinished", help="Also work and gold that are not finished.")] = False,
    user: Admin = "",
    as_json: JsonOption = False,
) -> None:
    """Export annotations, or a whole project, as a zip file."""
    if out.exists():
        raise InputError(f"{out} already exists. Name a new file.")
    start_django()
    from docsep_app.cli.acting import find_admin, member_id, run_to_end
    from docsep_app.queries.exports import ExportChoices, ExportReport, finished_file
    from docsep_app.services.exports import start_export

    admin = find_admin(project, user)
    whose = of if of in ("gold", "everyone") else member_id(admin.project, of.removeprefix("user:"), former=True)
    run_to_end(job := start_export(admin.project, admin.user, ExportChoices(to=to, of=whose, unfinished=unfinished)))
    shutil.copyfile(finished_file(job), out)
    report = ExportReport.model_validate(job.result)
    if as_json:
        print_json(report)
        return
    output.print(f"Wrote {out}: {', '.join(f'{name} ({count:,})' for name, count in report.folders.items())}.")
    if report.omission_count:
        output.print(f"Documents left out: {report.omission_count:,}. The file docsep-contents.csv in it says why.")
    for what, count in report.left_out.items():
        output.print(f"Left out or changed: {what} ({count:,})")
