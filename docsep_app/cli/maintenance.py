"""The commands of a server's operator."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from annotation.errors import InputError
from docsep_app.cli.server import start_django
from modeling.terminal import JsonOption, new_app, output, print_json, progress_bar

app = new_app("Look after a server.")


@contextmanager
def _with_database() -> Iterator[None]:
    start_django()
    from docsep_app.outages import explaining_database_errors

    with explaining_database_errors():
        yield


@app.command()
def backup(out: Annotated[Path, typer.Option(help="The file to write.")], as_json: JsonOption = False) -> None:
    """Write the database and all files into one checksummed file. The server can keep running."""
    with _with_database(), progress_bar() as update:
        from docsep_app.maintenance import database
        from docsep_app.maintenance.backup import back_up
        from docsep_app.services import audit

        manifest = back_up(out, update)
        if not database.pending_migrations():
            audit.record(None, None, "back_up", {}, "command")
    if as_json:
        print_json(manifest)
    else:
        rows = sum(table.rows for table in manifest.tables.values())
        output.print(f"Wrote {out}: {rows:,} rows and {manifest.files:,} files, in {out.stat().st_size / 1e6:,.1f} MB.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `docsep backup` wrote.")],
    replace: Annotated[bool, typer.Option("--replace", help="Replace the data here, after backing it up.")] = False,
    verify_only: Annotated[bool, typer.Option("--verify-only", help="Only check the file.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Verify a backup, and put it into this server's database and storage."""
    from docsep_app.maintenance.backup_file import reading

    if verify_only:
        with reading(file) as (_, manifest):
            former = None
    else:
        with _with_database(), progress_bar() as update:
            from docsep_app.maintenance import restore as restoring

            manifest, former = restoring.restore(file, replace, update)
    if as_json:
        print_json(manifest)
        return
    output.print(f"{'Verified' if verify_only else 'Restored'} the backup of {manifest.created_at:%Y-%m-%d %H:%M} UTC.")
    if former:
        output.print(f"What was here before is in {former}")


@app.command()
def doctor(
    recount: Annotated[bool, typer.Option("--recount", help="First work out each project's counts afresh.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Check the settings, the services and the data. Fails only on damage or bad settings."""
    with _with_database(), progress_bar() as update:
        from docsep_app.maintenance.doctor import examine
        from docsep_app.models import Project
        from docsep_app.services.tallies import count_afresh

        for project_id in Project.objects.values_list("pk", flat=True) if recount else ():
            count_afresh(project_id)
        findings = list(examine(update))
    if as_json:
        print_json(findings)
    else:
        for finding in findings:
            output.print(f"{finding.outcome:<9}{finding.subject:<11}{finding.message}")
    if failed := [finding.subject for finding in findings if finding.outcome == "failed"]:
        raise InputError(f"These checks failed: {', '.join(failed)}.")


@app.command()
def reset_password(
    username: str,
    server_admin: Annotated[bool, typer.Option("--server-admin", help="Also let them manage accounts.")] = False,
) -> None:
    """End an account's password, sessions and tokens, and print a one-time link for a new password."""
    with _with_database():
        from django.conf import settings

        from docsep_app.maintenance.upgrading import require_current
        from docsep_app.models import User
        from docsep_app.services import accounts, audit

        require_current()
        if not (user := User.objects.filter(username__iexact=username.strip()).first()):
            raise InputError(f"There is no account named {username!r}.")
        if server_admin:
            User.objects.filter(pk=user.pk).update(is_active=True, is_staff=True, is_superuser=True)
        token = accounts.reset_password(user)
        audit.record(None, None, "reset_password", {"account": user, "server_admin": server_admin}, "command")
    output.print(f"{settings.PUBLIC_URL or 'Add this to the address of the server: '}/reset#{token}")
