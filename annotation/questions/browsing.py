"""Reads one document of a dataset, with its links and questions, without reading the rest."""

from collections import Counter
from pathlib import Path

from pydantic import BaseModel, Field

from annotation.questions.folder import Record
from annotation.questions.records import DOCUMENTS_FILE, GRAPHS_FILE, DatasetDocument, GoldGraph, Origin, Question
from annotation.questions.settings import SPLITS, Place, Split


class _Line(BaseModel):
    document: str


class _Document(BaseModel):
    document: str = Field(alias="id")
    split: Split
    folds: list[Split] = []
    origin: Origin = Origin()


class DatasetIndex:
    """For a folder as DocSEP wrote it, where a document's lines lie together."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._starts: dict[tuple[str, str], int] = {}
        self.places: dict[str, Place] = {}
        self.titles: dict[str, str] = {}
        self.sizes: Counter[str] = Counter()
        for name in (DOCUMENTS_FILE, GRAPHS_FILE, *(f"{split}.jsonl" for split in SPLITS)):
            with (folder / name).open("rb") as file:
                start = 0
                for line in file:
                    if name == DOCUMENTS_FILE:
                        record = _Document.model_validate_json(line)
                        self.places[document := record.document] = tuple(record.folds or [record.split])
                        self.titles[document] = record.origin.title or document
                    else:
                        self.sizes[document := _Line.model_validate_json(line).document] += name != GRAPHS_FILE
                    self._starts.setdefault((name, document), start)
                    start += len(line)

    def record(self, name: str) -> DatasetDocument:
        return self._read(DOCUMENTS_FILE, name, DatasetDocument)[0]

    def document(self, name: str) -> tuple[DatasetDocument, GoldGraph]:
        return self.record(name), self._read(GRAPHS_FILE, name, GoldGraph)[0]

    def questions(self, name: str) -> list[Question]:
        return self._read(f"{self.places[name][0]}.jsonl", name, Question, self.sizes[name]) if self.sizes[name] else []

    def _read(self, file_name: str, document: str, record_type: type[Record], lines: int = 1) -> list[Record]:
        with (self._folder / file_name).open("rb") as file:
            file.seek(self._starts[file_name, document])
            return [record_type.model_validate_json(file.readline()) for _ in range(lines)]
