"""Writes a dataset folder, and reads its files back."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from annotation.errors import InputError, describe_validation_error
from annotation.folders import new_folder
from annotation.questions.card import dataset_card
from annotation.questions.records import (
    DOCUMENTS_FILE,
    FORMAT_VERSION,
    GRAPHS_FILE,
    MANIFEST_FILE,
    DatasetDocument,
    GoldGraph,
    Manifest,
    Question,
)
from annotation.questions.settings import Split

Record = TypeVar("Record", bound=BaseModel)

# Escaped, so that readers which split on any Unicode line boundary still see one record a line.
_LINE_BOUNDARIES = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


@dataclass(frozen=True)
class DatasetContents:
    questions: dict[Split, list[Question]]
    documents: list[DatasetDocument]
    graphs: list[GoldGraph]

    def files(self) -> dict[str, Sequence[BaseModel]]:
        splits = {f"{split}.jsonl": questions for split, questions in self.questions.items()}
        return {**splits, DOCUMENTS_FILE: self.documents, GRAPHS_FILE: self.graphs}


class _Identity(BaseModel):
    format_version: int = FORMAT_VERSION
    digest: str = ""


def _lines(records: Sequence[BaseModel]) -> Iterator[bytes]:
    return (f"{record.model_dump_json().translate(_LINE_BOUNDARIES)}\n".encode() for record in records)


def contents_digest(contents: DatasetContents) -> str:
    digest = hashlib.sha256()
    for name, records in contents.files().items():
        digest.update(name.encode())
        for line in _lines(records):
            digest.update(line)
    return digest.hexdigest()


def write_dataset(contents: DatasetContents, manifest: Manifest, folder: Path) -> None:
    with new_folder(folder) as scratch:
        for name, records in contents.files().items():
            with (scratch / name).open("wb") as file:
                file.writelines(_lines(records))
        (scratch / "README.md").write_bytes(dataset_card(manifest).encode())
        (scratch / MANIFEST_FILE).write_bytes(f"{manifest.model_dump_json(indent=2)}\n".encode())


def read_digest(folder: Path) -> str:
    """The digest that the manifest records, if there is one. Refuses a format from a later release."""
    path = folder / MANIFEST_FILE
    if not path.is_file():
        return ""
    try:
        identity = _Identity.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise InputError(f"{path}: {describe_validation_error(error)}.") from error
    if identity.format_version > FORMAT_VERSION:
        raise InputError(f"{folder} has dataset format {identity.format_version}. Upgrade DocSEP to read it.")
    return identity.digest


def read_records(path: Path, record_type: type[Record]) -> Iterator[tuple[int, Record]]:
    """Each record with its line number."""
    if not path.is_file():
        raise InputError(f"{path} does not exist. Name a folder that `docsep build` wrote.")
    with path.open(encoding="utf-8-sig") as file:
        try:
            for number, line in enumerate(file, start=1):
                if line.strip():
                    yield number, record_type.model_validate_json(line)
        except ValidationError as error:
            raise InputError(f"{path}, line {number}: {describe_validation_error(error)}.") from error
        except UnicodeDecodeError as error:
            raise InputError(f"{path} is not UTF-8 text.") from error


def read_documents(folder: Path) -> list[DatasetDocument]:
    return [document for _, document in read_records(folder / DOCUMENTS_FILE, DatasetDocument)]
