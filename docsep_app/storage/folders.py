"""A job's folder. Each job has a random key, so a folder never outlives its meaning.

Code always works on a folder of this machine. With a bucket that is a copy: `fetch` brings it up to date, and
`publish` shares it. Without one, both do nothing.
"""

import hashlib
import json
import logging
import os
import shutil
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar, cast, get_args
from uuid import UUID

from django.conf import settings
from django.core.files.storage import storages
from django.db import transaction
from filelock import FileLock

from annotation.errors import InputError
from annotation.folders import write_atomically
from docsep_app.models.jobs import Job
from docsep_app.models.storage import SharedFolder
from docsep_app.outages import Unavailable
from docsep_app.storage.snapshots import files_in, snapshot

if TYPE_CHECKING:
    from docsep_app.storage.bucket import Bucket

Area = Literal["uploads", "exports", "datasets", "knowledge", "runs", "suggesters"]
AREAS: tuple[Area, ...] = get_args(Area)
Item = TypeVar("Item")
Result = TypeVar("Result")

logger = logging.getLogger(__name__)
_CHECKSUMS = ".checksums.json"
_TRANSFERS = ThreadPoolExecutor(8)


class SharedFile(NamedTuple):
    digest: str
    size: int
    changed_ns: int

    def is_at(self, path: Path) -> bool:
        return path.is_file() and (path.stat().st_size, path.stat().st_mtime_ns) == (self.size, self.changed_ns)


def shared_bucket() -> "Bucket | None":
    return cast("Bucket", storages["shared"]) if "shared" in settings.STORAGES else None


@dataclass(frozen=True)
class JobFolder:
    area: Area
    key: UUID

    def __str__(self) -> str:
        return f"{self.area}/{self.key.hex}"

    @property
    def local(self) -> Path:
        """For the job that writes it."""
        (settings.DOCSEP_HOME / self.area).mkdir(mode=0o700, exist_ok=True)
        return settings.DOCSEP_HOME / self.area / self.key.hex

    def shared_files(self) -> dict[str, SharedFile]:
        row = SharedFolder.objects.filter(area=self.area, key=self.key).first() if shared_bucket() else None
        return {name: SharedFile(*file) for name, file in row.files.items()} if row else {}

    def fetch(self, *names: str) -> Path:
        """With names, only those files."""
        files = {name: file for name, file in self.shared_files().items() if not names or name in names}
        if not all(file.is_at(self.local / name) for name, file in files.items()):
            self._marker.touch()
            with FileLock(self.local.with_suffix(".lock")):
                missing = [name for name, file in files.items() if not file.is_at(self.local / name)]
                _together(lambda name: self.download(files[name], self.local / name), missing)
        return self.local

    def take_over(self) -> Path:
        """For a job that resumes: what this machine has from an earlier attempt gives way to what was shared."""
        if files := self.shared_files():
            for path in files_in(self.local):
                if path.relative_to(self.local).as_posix() not in files:
                    path.unlink()
        return self.fetch()

    def download(self, file: SharedFile, path: Path) -> None:
        bucket, scratch = shared_bucket(), path.with_name(f".{path.name}.partial")
        assert bucket
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            bucket.get(f"{self}/{file.digest}", scratch)
            if _digest(scratch) != file.digest:
                raise InputError(f"{path.name} of {self} is damaged in the storage bucket. Restore a backup.")
            os.utime(scratch, ns=(file.changed_ns, file.changed_ns))
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)

    def publish(self, attempt: Job | None = None) -> None:
        """Nothing is published by an `attempt` that another has replaced."""
        if not (bucket := shared_bucket()):
            return
        before = self.shared_files()
        present = {file.digest for file in before.values()}
        with snapshot(self.local) as still:

            def upload(path: Path) -> tuple[str, SharedFile]:
                name = path.relative_to(still).as_posix()
                if name in before and before[name].is_at(path):
                    return name, before[name]
                file = SharedFile(_digest(path), path.stat().st_size, path.stat().st_mtime_ns)
                if file.digest not in present:
                    bucket.put(f"{self}/{file.digest}", path)
                return name, file

            after = dict(_together(upload, files_in(still)))
        with transaction.atomic():
            if attempt and not Job.objects.select_for_update().filter(pk=attempt.pk, attempt=attempt.attempt):
                return
            SharedFolder.objects.update_or_create(area=self.area, key=self.key, defaults={"files": after})
        self._marker.touch()
        self._remove_objects(present - {file.digest for file in after.values()})

    def seal(self, attempt: Job) -> None:
        """Publishes a finished folder. Without a bucket, its checksums are kept in it for `docsep doctor`."""
        if not shared_bucket():
            files = (path for path in files_in(self.local) if path.name != _CHECKSUMS)
            listing = {path.relative_to(self.local).as_posix(): _digest(path) for path in files}
            write_atomically(self.local / _CHECKSUMS, json.dumps(listing))
        self.publish(attempt)

    def altered_files(self) -> list[str]:
        path = self.local / _CHECKSUMS
        listing = json.loads(path.read_bytes()) if path.exists() else {}
        return [
            n for n, digest in listing.items() if not (self.local / n).is_file() or _digest(self.local / n) != digest
        ]

    def delete(self) -> None:
        digests = {file.digest for file in self.shared_files().values()}
        SharedFolder.objects.filter(area=self.area, key=self.key).delete()
        self.forget_copy()
        self._remove_objects(digests)

    def delete_on_commit(self) -> None:
        transaction.on_commit(self.delete, robust=True)

    def forget_copy(self) -> None:
        shutil.rmtree(self.local, ignore_errors=True)
        self._marker.unlink(missing_ok=True)

    @property
    def _marker(self) -> Path:
        """Says that the folder here is only a copy."""
        return self.local.with_suffix(".copy")

    def _remove_objects(self, digests: set[str]) -> None:
        if bucket := shared_bucket():
            try:
                _together(bucket.remove, (f"{self}/{digest}" for digest in digests))
            except Unavailable:
                logger.warning("Unused objects of %s could not be removed from the bucket", self)


def prune_copies() -> None:
    """Of the folders that were deleted from another machine."""
    for area in AREAS if shared_bucket() else ():
        here = {UUID(marker.stem) for marker in (settings.DOCSEP_HOME / area).glob("*.copy")}
        for key in here - set(SharedFolder.objects.filter(area=area).values_list("key", flat=True)):
            JobFolder(area, key).forget_copy()


def _together(action: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    return list(_TRANSFERS.map(action, items))


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
