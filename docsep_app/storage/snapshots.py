"""A still copy of a folder that a process may be writing to."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_PASSING = (".lock", ".partial")
# Everything else is replaced whole, so a second name for it keeps what it held.
_APPENDED_TO = ("log.txt", "metrics.jsonl")


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.name.endswith(_PASSING))


def checkpoint_stamp(folder: Path) -> int:
    with suppress(FileNotFoundError):
        return (folder / "checkpoint" / "state.pt").stat().st_mtime_ns
    return 0


@contextmanager
def snapshot(folder: Path) -> Iterator[Path]:
    """Taken again if a checkpoint was saved meanwhile, since its files belong together."""
    while True:
        with TemporaryDirectory(dir=folder.parent, prefix=".snapshot-") as scratch:
            stamp = checkpoint_stamp(folder)
            for path in files_in(folder):
                with suppress(FileNotFoundError):
                    _keep(path, Path(scratch) / path.relative_to(folder))
            if checkpoint_stamp(folder) == stamp:
                yield Path(scratch)
                return


def _keep(path: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    if path.is_symlink():
        copy.symlink_to(path.resolve())
    elif path.name in _APPENDED_TO:
        shutil.copy2(path, copy)
    else:
        try:
            os.link(path, copy)
        except OSError:  # a file system without hard links
            shutil.copy2(path, copy)
