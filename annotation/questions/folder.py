"""Writes a dataset folder, and reads its files back."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TypeVar

from pydantic import BaseModel, ValidationError

from annotation.errors import InputError, describe_validation_error
from annotation.folders import new_folder
from annotation.questions.card import dataset_card
from annotation.questions.records import (
    CARD_FILE,
    DOCUMENTS_FILE,
    FORMAT_VERSION,
    GRAPHS_FILE,
    MANIFEST_FILE,
    DatasetDocument,
    GoldGraph,
    Manifest,
    Placed,
    Question,
)
from annotation.questions.settings import SPLITS, Place
from annotation.text import text_digest

Record = TypeVar("Record", bound=BaseModel)

# Escaped, so that readers which split on any Unicode line boundary still see one record a line.
_LINE_BOUNDARY = re.compile("[\x85\u2028\u2029]")


class _Identity(BaseModel):
    format_version: int = FORMAT_VERSION
    digest: str = ""
    retired: list[Placed] = []


class DatasetWriter:
    """Takes one document at a time, so that no dataset has to fit in memory."""

    def __init__(self, folder: Path, files: dict[str, IO[bytes]]) -> None:
        self._folder, self._files, self._digest = folder, files, hashlib.sha256()

    def add(self, document: DatasetDocument, graph: GoldGraph, questions: Iterable[Question]) -> None:
        parts: dict[str, Iterable[BaseModel]] = {
            DOCUMENTS_FILE: [document],
            GRAPHS_FILE: [graph],
            f"{document.split}.jsonl": questions,
        }
        for name, records in parts.items():
            lines = "".join(f"{record.model_dump_json()}\n" for record in records)
            content = _LINE_BOUNDARY.sub(lambda found: f"\\u{ord(found[0]):04x}", lines).encode()
            self._digest.update(content)
            self._files[name].write(content)

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()

    def finish(self, manifest: Manifest) -> Manifest:
        (self._folder / CARD_FILE).write_bytes(dataset_card(manifest, "jsonl").encode())
        (self._folder / MANIFEST_FILE).write_bytes(f"{manifest.model_dump_json(indent=2)}\n".encode())
        return manifest


@contextmanager
def writing_dataset(folder: Path) -> Iterator[DatasetWriter]:
    with new_folder(folder) as scratch, ExitStack() as open_files:
        names = (DOCUMENTS_FILE, GRAPHS_FILE, *(f"{split}.jsonl" for split in SPLITS))
        yield DatasetWriter(scratch, {name: open_files.enter_context((scratch / name).open("wb")) for name in names})


def _read_manifest_as(folder: Path, record_type: type[Record]) -> Record:
    path = folder / MANIFEST_FILE
    try:
        return record_type.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise InputError(f"{path}: {describe_validation_error(error)}.") from error


def _read_identity(folder: Path) -> _Identity:
    """A folder needs no manifest. One from a later release is refused."""
    identity = _read_manifest_as(folder, _Identity) if (folder / MANIFEST_FILE).is_file() else _Identity()
    if identity.format_version > FORMAT_VERSION:
        raise InputError(f"{folder} has dataset format {identity.format_version}. Upgrade DocSEP to read it.")
    return identity


def read_digest(folder: Path) -> str:
    return _read_identity(folder).digest


def read_manifest(folder: Path) -> Manifest:
    if not read_digest(folder):
        raise InputError(f"{folder} has no {MANIFEST_FILE}. Name a folder that `docsep build` wrote.")
    return _read_manifest_as(folder, Manifest)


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


@dataclass(frozen=True)
class Earlier:
    """Where earlier versions of a dataset had their documents, and the texts that are still at hand."""

    documents: list[Placed] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)  # by digest

    def require_folds(self, folds: int) -> None:
        if any(len(placed.place) != max(1, folds) for placed in self.documents):
            raise InputError("The earlier dataset has another number of folds, so its splits cannot be kept.")


def read_earlier(folders: Iterable[Path]) -> Earlier:
    places, texts = set[tuple[str, str, Place]](), {}
    for folder in folders:
        for _, record in read_records(folder / DOCUMENTS_FILE, DatasetDocument):
            texts[digest := text_digest(record.text)] = record.text
            places.add((record.id, digest, record.place))
        places |= {(placed.id, placed.digest, tuple(placed.place)) for placed in _read_identity(folder).retired}
    return Earlier([Placed(id=name, digest=digest, place=place) for name, digest, place in sorted(places)], texts)
