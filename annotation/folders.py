"""Writing an output folder so that it is either complete or absent."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from annotation.errors import InputError


def require_unused(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists and is not an empty folder. Name a new one, or remove it first.")


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """Yields a scratch folder that takes the name `folder` only if the block succeeds."""
    require_unused(folder)
    folder = folder.resolve()
    scratch = folder.with_name(f".{folder.name}.partial-{uuid4().hex[:8]}")
    scratch.mkdir(parents=True)
    try:
        yield scratch
        scratch.replace(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def write_atomically(path: Path, content: str) -> None:
    scratch = path.with_name(f".{path.name}.partial")
    scratch.write_text(content, encoding="utf-8", newline="\n")
    scratch.replace(path)
