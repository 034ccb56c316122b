from importlib.metadata import version
from typing import Annotated

import typer

from docsep_app.cli import datasets, files, helping, knowledge, maintenance, projects, server
from modeling import cli as models
from modeling.leaderboard import cli as leaderboard
from modeling.terminal import new_app, run_commands

app = new_app("Annotate event order, build what-happens-next datasets, and train models on them.")
for part in (
    server.app,
    maintenance.app,
    projects.app,
    files.app,
    datasets.app,
    models.app,
    leaderboard.app,
    helping.app,
):
    app.add_typer(part)
app.add_typer(knowledge.app, name="knowledge")
app.add_typer(helping.suggest_app, name="suggest")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(version("docsep"))
        raise typer.Exit


@app.callback()
def options(
    show_version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    run_commands(app)
