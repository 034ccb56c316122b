"""Writing an output folder so that it is either complete or absent."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from pydantic import BaseModel, ValidationError

from annotation.errors import InputError, describe_validation_error

Record = TypeVar("Record", bound=BaseModel)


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


def read_json_record(path: Path, record_type: type[Record]) -> Record:
    """Of a file that DocSEP wrote."""
    try:
        return record_type.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise InputError(f"{path} is damaged: {describe_validation_error(error)}.") from error
