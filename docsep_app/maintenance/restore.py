"""Puts a backup into this server's database and storage, whichever kinds those are."""

import shutil
from collections import defaultdict
from contextlib import ExitStack
from io import BufferedReader
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import cast
from uuid import UUID
from zipfile import ZipFile

from django.conf import settings
from django.db import connection, transaction

from annotation.errors import InputError
from docsep_app.home import sole_use
from docsep_app.maintenance import database
from docsep_app.maintenance.backup import SHARED_FOLDERS, Report
from docsep_app.maintenance.backup_file import BackupManifest, reading, table_file
from docsep_app.maintenance.upgrading import migrate, safety_copy
from docsep_app.models import Job, SharedFolder
from docsep_app.queries.jobs import live_workers
from docsep_app.services import audit, jobs
from docsep_app.storage.folders import AREAS, Area, JobFolder


def restore(path: Path, replace: bool, report: Report) -> tuple[BackupManifest, Path | None]:
    """Also gives the backup of what was replaced, if there was anything."""
    report("Verifying the backup", 0, 0)
    with reading(path) as (archive, manifest), ExitStack() as held:
        if database.unknown_migrations(manifest.migrations):
            raise InputError(f"{path} was made by a later release of DocSEP. Upgrade to restore it.")
        folders = _folders_in(archive)
        held.callback(sole_use(settings.DOCSEP_HOME).release)
        former = _make_room(replace, manifest, report)
        _extract(archive, folders, report)
        _load(archive, manifest, report)
        migrate()
        for done, folder in enumerate(folders):
            report("Sharing the files", done, len(folders))
            folder.publish()
        if manifest.with_files and former:
            _remove_folders_without_a_job()
        for worker in set(Job.objects.filter(status=Job.Status.RUNNING).values_list("worker", flat=True)):
            jobs.release(worker, crashed=False)
        audit.record(None, None, "restore", {"made": f"{manifest.created_at:%Y-%m-%d %H:%M} UTC"}, "command")
    return manifest, former


def _folders_in(archive: ZipFile) -> dict[JobFolder, dict[str, PurePosixPath]]:
    folders: dict[JobFolder, dict[str, PurePosixPath]] = defaultdict(dict)
    for member in (name for name in archive.namelist() if name.startswith("files/")):
        try:
            _, area, key, *inner = PurePosixPath(member).parts
            if area not in AREAS or not inner or ".." in inner:
                raise ValueError
            folders[JobFolder(area, UUID(key))][member] = PurePosixPath(*inner)
        except ValueError:
            raise InputError(f"The backup holds {member!r}, which no backup of DocSEP does.") from None
    return folders


def _make_room(replace: bool, manifest: BackupManifest, report: Report) -> Path | None:
    former, applied = None, database.applied_migrations()
    if database.unknown_migrations(applied):
        raise InputError("This database belongs to a later release of DocSEP. Restore into an empty one.")
    if database.has_data():
        if not replace:
            raise InputError(
                "This server already has data, and nothing was changed. Restore into an empty data folder and "
                "database, or add --replace, which backs up what is here first."
            )
        if not database.pending_migrations() and live_workers().exists():
            raise InputError("Workers are still using this database. Stop them and the web server first.")
        report("Backing up what is here", 0, 0)
        former = safety_copy("restore", with_files=manifest.with_files)
    if applied != sorted(manifest.migrations):
        database.drop_all(applied)
        database.migrate_to(manifest.migrations)
    return former


def _extract(archive: ZipFile, folders: dict[JobFolder, dict[str, PurePosixPath]], report: Report) -> None:
    for done, (folder, members) in enumerate(folders.items()):
        report("Restoring the files", done, len(folders))
        with TemporaryDirectory(dir=folder.local.parent, prefix=".restoring-") as holder:
            scratch = Path(holder, "folder")
            for member, inner in members.items():
                (scratch / inner).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as source, (scratch / inner).open("wb") as copy:
                    shutil.copyfileobj(source, copy)
            folder.forget_copy()
            scratch.replace(folder.local)


@transaction.atomic
def _load(archive: ZipFile, manifest: BackupManifest, report: Report) -> None:
    apps = database.models_at(manifest.migrations)
    tables = database.tables_of(apps)
    if manifest.with_files:  # then they are shared afresh, perhaps in another bucket
        tables.pop(SHARED_FOLDERS, None)
    database.empty([*tables.values(), *(t for t in apps.get_models() if t._meta.model_name in ("session", "worker"))])
    for done, (name, table) in enumerate(tables.items()):
        report("Restoring the database", done, len(tables))
        with archive.open(table_file(name)) as lines:
            if database.load(table, manifest.tables[name].columns, BufferedReader(lines)) != manifest.tables[name].rows:  # type: ignore[type-var]
                raise InputError(f"The backup is damaged: it lacks rows of {name}.")
    database.continue_numbering(tables.values())
    connection.check_constraints()


def _remove_folders_without_a_job() -> None:
    """They belonged to the data that was replaced."""
    keys = set(Job.objects.values_list("key", flat=True))
    here = (
        JobFolder(area, UUID(path.name))
        for area in AREAS
        for path in (settings.DOCSEP_HOME / area).glob("[0-9a-f]" * 32)
    )
    shared = (JobFolder(cast(Area, area), key) for area, key in SharedFolder.objects.values_list("area", "key"))
    for folder in {*here, *shared}:
        if folder.key not in keys:
            folder.delete()
