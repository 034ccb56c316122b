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
def serve(
    port: Port = None,
    host: Host = "127.0.0.1",
    workers: Annotated[bool, typer.Option(help="Also take jobs on this machine.")] = True,
) -> None:
    """Run the web server and its workers."""
    start_django()
    from docsep_app.queries.accounts import has_admin
    from docsep_app.server import Server
    from docsep_app.services.accounts import setup_token

    server = Server(host, port)
    link = f"{server.address}setup#{setup_token()}"
    server.run([] if has_admin() else ["Create the first admin with this one-time link:", f"  {link}"], workers)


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
    cards_per_job: Annotated[int, typer.Option(min=1, help="For runs with several `processes`.")] = 1,
) -> None:
    """Take jobs on this machine: one at a time from `default`, and one for each card from `gpu`."""
    start_django()
    from docsep_app.jobs.crew import places, run_crew
    from docsep_app.maintenance.upgrading import require_current
    from docsep_app.models.jobs import QUEUES

    require_current()
    wanted = places([queue] if queue else QUEUES, cards_per_job)
    lines = (f"Taking jobs from {name} on {device.description}." for name, device in wanted)
    run_crew(wanted, lambda: print(*lines, "Press Ctrl-C to stop.", sep="\n", flush=True))


def start_django() -> None:
    import django
    from django.core.exceptions import ImproperlyConfigured

    os.environ["DJANGO_SETTINGS_MODULE"] = "docsep_app.settings"
    try:
        django.setup()
    except (ImproperlyConfigured, ValueError) as error:
        raise InputError(f"Cannot start with these settings. {error}") from error
