"""Writes the database as it was at one moment, with the files of its jobs. People can go on working meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from io import BufferedWriter
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_STORED, ZipFile

from django.conf import settings
from django.utils import timezone

from annotation.errors import InputError
from docsep_app.maintenance import database
from docsep_app.maintenance.backup_file import MANIFEST_FILE, BackupManifest, TableListing, table_file, writing
from docsep_app.maintenance.database import Table
from docsep_app.storage.folders import AREAS, JobFolder, SharedFile, shared_bucket
from docsep_app.storage.snapshots import files_in, snapshot

Report = Callable[[str, int, int], None]
SHARED_FOLDERS = "docsep_app.sharedfolder"
_TRIES = 3


def back_up(path: Path, report: Report = lambda *progress: None, with_files: bool = True) -> BackupManifest:
    if not (migrations := database.applied_migrations()):
        raise InputError("There is nothing to back up: the database is empty. Check DOCSEP_HOME and DATABASE_URL.")
    if database.unknown_migrations(migrations):
        raise InputError("The database belongs to a later release of DocSEP. Back it up with that release.")
    for _ in range(_TRIES):
        try:
            return _write(path, migrations, report, with_files)
        except FileNotFoundError as error:  # as when an export is replaced while the backup is being made
            cause = error
    raise InputError(
        f"A file went missing in each of {_TRIES} tries, so no backup was made. Run `docsep doctor`."
    ) from cause


def _write(path: Path, migrations: list[database.Migration], report: Report, with_files: bool) -> BackupManifest:
    tables, listings = database.tables_of(database.models_at(migrations)), {}
    with writing(path) as archive, ExitStack() as snapshots:
        with database.one_moment():
            started = timezone.now()
            folders = list(_folders(tables, snapshots)) if with_files else []
            for done, (name, table) in enumerate(tables.items()):
                report("Writing the database", done, len(tables))
                with BufferedWriter(archive.open(table_file(name), "w", force_zip64=True)) as file:
                    rows = sum(bool(file.write(line)) for line in database.dump(table))
                listings[name] = TableListing(columns=database.columns_of(table), rows=rows)
        files = [(folder, name, source) for folder, own in folders for name, source in own.items()]
        for done, (folder, name, source) in enumerate(files):
            report("Writing the files", done, len(files))
            _add(archive, folder, name, source)
        manifest = BackupManifest(
            created_at=started, migrations=migrations, tables=listings, with_files=with_files, files=len(files)
        )
        archive.writestr(MANIFEST_FILE, manifest.model_dump_json(indent=2))
    return manifest


def _folders(
    tables: dict[str, Table], snapshots: ExitStack
) -> Iterator[tuple[JobFolder, dict[str, Path | SharedFile]]]:
    """Of what a running job is writing, only a training's checkpoint is of use."""
    jobs = dict(tables["docsep_app.job"]._base_manager.values_list("key", "status"))
    rows = tables[SHARED_FOLDERS]._base_manager.values_list("area", "key", "files") if SHARED_FOLDERS in tables else []
    shared = {JobFolder(area, key): files for area, key, files in rows}
    if shared and not shared_bucket():
        raise InputError("This server's files are in a bucket, so a backup needs DOCSEP_STORAGE_URL.")
    for folder in (JobFolder(area, key) for key in jobs for area in AREAS):
        if folder in shared:
            yield folder, {name: SharedFile(*file) for name, file in shared[folder].items()}
        elif folder.local.is_dir() and (
            jobs[folder.key] != "running" or folder.area in ("uploads", "runs", "suggesters")
        ):
            still = snapshots.enter_context(snapshot(folder.local))
            yield folder, {path.relative_to(still).as_posix(): path for path in files_in(still)}


def _add(archive: ZipFile, folder: JobFolder, name: str, source: Path | SharedFile) -> None:
    compression = ZIP_STORED if name.endswith((".safetensors", ".pt", ".zip", ".npz")) else None
    with TemporaryDirectory(dir=settings.DOCSEP_HOME) as scratch:
        if isinstance(source, SharedFile):
            folder.download(source, Path(scratch, "file"))
        archive.write(
            source if isinstance(source, Path) else Path(scratch, "file"), f"files/{folder}/{name}", compression
        )
