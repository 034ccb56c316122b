"""The commands that need the database. Django starts only when one of them runs."""

import os
from typing import Annotated, Literal

import typer

from annotation.errors import InputError
from docsep_app.home import default_folder
from modeling.terminal import new_app

app = new_app("Commands of the server.")

Port = Annotated[int | None, typer.Option(min=0, max=65535, help="By default, the first free one from 8000.")]
Host = Annotated[str, typer.Option(help="The address to listen on.")]


@app.command()
def serve(port: Port = None, host: Host = "127.0.0.1") -> None:
    """Run the web server and its workers."""
    start_django()
    from docsep_app.queries.accounts import has_admin
    from docsep_app.server import Server
    from docsep_app.services.accounts import setup_token

    server = Server(host, port)
    link = f"{server.address}setup#{setup_token()}"
    server.run([] if has_admin() else ["Create the first admin with this one-time link:", f"  {link}"])


@app.command()
def demo(port: Port = None, host: Host = "127.0.0.1") -> None:
    """Run the server with a sample campaign."""
    os.environ["DOCSEP_HOME"] = os.environ.get("DOCSEP_HOME") or str(default_folder("docsep-demo"))
    start_django()
    from docsep_app.sample.campaign import prepare_demo
    from docsep_app.server import Server

    server = Server(host, port)
    server.run(
        [
            "The sample texts are model-written and their labels are model-labelled. Sign in as:",
            f"  {'Role':<13}{'Username':<13}Password",
            *(f"  {login.role:<13}{login.username:<13}{login.password}" for login in prepare_demo()),
        ]
    )


@app.command()
def worker(
    queue: Annotated[
        Literal["default", "gpu"] | None, typer.Option(help="`gpu` takes training, `default` the rest; omit for both.")
    ] = None,
) -> None:
    """Run one more worker."""
    start_django()
    from django.db import DatabaseError

    from docsep_app.jobs.worker import new_worker_name, run_worker
    from docsep_app.models.jobs import QUEUES, Job

    try:
        Job.objects.exists()
    except DatabaseError as error:
        raise InputError(f"The database is not ready ({error}). Run `docsep serve` on it first.") from error
    queues: list[str] = [queue] if queue else list(QUEUES)
    print(f"Taking jobs from: {', '.join(queues)}. Press Ctrl-C to stop.", flush=True)
    run_worker(new_worker_name(), queues)


def start_django() -> None:
    import django
    from django.core.exceptions import ImproperlyConfigured

    os.environ["DJANGO_SETTINGS_MODULE"] = "docsep_app.settings"
    try:
        django.setup()
    except (ImproperlyConfigured, ValueError) as error:
        raise InputError(f"Cannot start with these settings; check DATABASE_URL. {error}") from error
