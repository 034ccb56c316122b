"""The `knowledge` commands: those on files, and one that adds to a project."""

from pathlib import Path
from typing import Annotated

import typer

from annotation.errors import InputError
from docsep_app.cli.projects import Admin, ProjectName
from docsep_app.cli.server import start_django
from modeling.knowledge import cli as on_files
from modeling.knowledge.manifest import KnowledgeManifest
from modeling.terminal import JsonOption, new_app

app = new_app("Index and search bases of event knowledge.")
app.add_typer(on_files.app)


@app.command()
def add(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="They are read where they are.")],
    project: ProjectName,
    name: Annotated[str, typer.Option(help="By default the names of the files.")] = "",
    user: Admin = "",
    as_json: JsonOption = False,
) -> None:
    """Give a project a knowledge base, from files of any size."""
    for path in (path for path in files if not path.is_file()):
        raise InputError(f"{path} is not a file.")
    start_django()
    from docsep_app.cli.acting import find_admin, run_to_end
    from docsep_app.services.knowledge import start_indexing

    admin = find_admin(project, user)
    job = start_indexing(admin.project, admin.user, [(path.name, path) for path in files], name).job
    run_to_end(job)
    on_files.print_import(KnowledgeManifest.model_validate(job.result), as_json)
