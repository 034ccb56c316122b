"""Tells what kind of source a path is."""

import hashlib
from pathlib import Path

from annotation.errors import InputError
from annotation.formats.sources import SourceFile
from annotation.questions.records import DOCUMENTS_FILE
from modeling.data.dataset import TrainingData
from modeling.data.opening import open_dataset
from modeling.data.parsing import EventReader
from modeling.knowledge.facts import Source
from modeling.knowledge.sources.aser import SQLITE_SIGNATURE, AserFile
from modeling.knowledge.sources.graphs import TrainingGraphs
from modeling.knowledge.sources.tables import TripleTable


def open_source(path: Path, name: str | None = None, fold: int = 1, parser: str = "") -> Source:
    """`fold` and `parser` are for a dataset folder."""
    if path.is_dir():
        if not (path / DOCUMENTS_FILE).exists():
            raise InputError(f"{path} is a folder, but not a dataset. Name the files in it.")
        return TrainingGraphs.of(TrainingData(open_dataset(path, fold)), EventReader(parser))
    name = name or path.name
    if not path.exists():
        raise InputError(f"{name} does not exist.")
    with path.open("rb") as file:
        is_sqlite = file.read(len(SQLITE_SIGNATURE)) == SQLITE_SIGNATURE
        file.seek(0)
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return AserFile(path, name, digest) if is_sqlite else TripleTable(SourceFile.at(path, name), digest)
