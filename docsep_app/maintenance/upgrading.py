"""Brings the database up to date, after a backup of it."""

import sys
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from annotation.errors import InputError
from docsep_app.maintenance import database
from docsep_app.maintenance.backup import back_up
from docsep_app.models import Document, Project
from docsep_app.outages import explaining_database_errors
from docsep_app.services.tallies import count_afresh

_LATER_RELEASE = "The database belongs to a later release of DocSEP. Upgrade this machine's."


def safety_copy(occasion: str, with_files: bool) -> Path:
    (folder := settings.DOCSEP_HOME / "backups").mkdir(mode=0o700, exist_ok=True)
    back_up(path := folder / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.docsep", with_files=with_files)
    return path


@explaining_database_errors()
def upgrade() -> None:
    if database.unknown_migrations(database.applied_migrations()):
        raise InputError(_LATER_RELEASE)
    if database.pending_migrations() and database.has_data():
        print(
            f"The database will be upgraded. Its backup is {safety_copy('upgrade', with_files=False)}", file=sys.stderr
        )
    migrate()


def migrate() -> None:
    if database.pending_migrations():
        call_command("migrate", verbosity=0, interactive=False)
    for project_id in Project.objects.values_list("pk", flat=True):
        if Document.objects.filter(project=project_id, status="").exists():
            count_afresh(project_id)


@explaining_database_errors()
def require_current() -> None:
    """For a process that must not migrate, since the web server does."""
    if database.unknown_migrations(database.applied_migrations()):
        raise InputError(_LATER_RELEASE)
    if database.pending_migrations():
        raise InputError("The database is not ready for this release. Run `docsep serve` on it first.")
