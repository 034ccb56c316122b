"""How commands talk: results on standard output, progress and errors on standard error."""

import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from pydantic_core import to_json
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table

from annotation.errors import InputError

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # a terminal would obey these
# Markup is off, because users' text must stay text.
output = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
messages = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


def new_app(description: str) -> typer.Typer:
    return typer.Typer(help=description, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def run_commands(app: typer.Typer) -> None:
    try:
        app()
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}")


def print_json(value: object) -> None:
    print(to_json(value, indent=2, ensure_ascii=True).decode())


def print_table(headings: Iterable[str], rows: Iterable[Iterable[object]], title: str | None = None) -> None:
    table = Table(*headings, title=title, title_justify="left", box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(_CONTROL.sub(" ", str(cell)) for cell in row))
    output.print(table, soft_wrap=False)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yields `update(stage, done, total)`. Off a terminal, each stage and each tenth of it gets a line."""
    columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    with Progress(*columns, console=messages, transient=True, disable=not messages.is_terminal) as bar:
        task, last_line = bar.add_task("Starting", total=None), ""

        def update(stage: str, done: int, total: int) -> None:
            nonlocal last_line
            if stage != bar.tasks[0].description:
                bar.reset(task)  # or the time left would follow the pace of the stage before
            bar.update(task, description=stage, completed=done, total=total or None)
            line = f"{stage}: {10 * done // total * 10}%" if total else stage
            if bar.disable and line != last_line:
                messages.print(last_line := line)

        yield update


@contextmanager
def if_killed(message: str) -> Iterator[None]:
    """A process that the system kills can say nothing, so a watcher prints this when its input closes."""
    command = [sys.executable, "-I", "-S", "-c", "import sys; sys.stdin.read(); sys.exit(sys.argv[1])", message]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, start_new_session=True) as watcher:
        try:
            yield
        finally:
            watcher.kill()
