"""A backup is a zip file whose last 64 bytes are the SHA-256 of all before them."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel, ValidationError

from annotation.errors import InputError

FORMAT_VERSION = 1
MANIFEST_FILE = "docsep-backup.json"
_DIGITS = 64
_CHUNK = 2**20


class _Version(BaseModel):
    format_version: int = FORMAT_VERSION


class TableListing(BaseModel):
    columns: list[str]
    rows: int


class BackupManifest(_Version):
    created_at: AwareDatetime
    migrations: list[tuple[str, str]]
    tables: dict[str, TableListing]
    with_files: bool
    files: int


def table_file(name: str) -> str:
    return f"tables/{name}.jsonl"


@contextmanager
def writing(path: Path) -> Iterator[ZipFile]:
    """The file appears only once it is whole and on the disk, and only its owner can read it."""
    if path.exists():
        raise InputError(f"{path} already exists. Name a new file.")
    if not path.parent.is_dir():
        raise InputError(f"The folder {path.parent} does not exist.")
    scratch = path.with_name(f".{path.name}.{uuid4().hex[:8]}.partial")
    scratch.touch(mode=0o600)
    try:
        with ZipFile(scratch, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.comment = bytes(_DIGITS)
            yield archive
        with scratch.open("r+b") as file:
            file.seek(-_DIGITS, os.SEEK_END)
            file.write(_checksum(scratch))
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def reading(path: Path) -> Iterator[tuple[ZipFile, BackupManifest]]:
    if not path.is_file():
        raise InputError(f"{path} does not exist, or is not a file.")
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _DIGITS))
        if file.read() != _checksum(path):
            raise InputError(
                f"{path} is damaged or is not a DocSEP backup: its checksum is wrong. Nothing was changed."
            )
    try:
        archive = ZipFile(path)
        if (version := _Version.model_validate_json(archive.read(MANIFEST_FILE)).format_version) > FORMAT_VERSION:
            raise InputError(f"{path} has backup format {version}. Upgrade DocSEP to restore it.")
        manifest = BackupManifest.model_validate_json(archive.read(MANIFEST_FILE))
    except (BadZipFile, KeyError, ValidationError) as error:
        raise InputError(f"{path} is not a DocSEP backup.") from error
    with archive:
        yield archive, manifest


def _checksum(path: Path) -> bytes:
    digest, left = hashlib.sha256(), path.stat().st_size - _DIGITS
    with path.open("rb") as file:
        while left > 0 and (chunk := file.read(min(left, _CHUNK))):
            digest.update(chunk)
            left -= len(chunk)
    return digest.hexdigest().encode()
