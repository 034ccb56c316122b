"""Work that one process asks of another, which then loads the models. Importing this loads none."""

from abc import abstractmethod
from pathlib import Path

from pydantic import BaseModel

from annotation.documents import Document
from annotation.formats.jsonl import DOCUMENT
from annotation.schema import Schema
from annotation.stages import Layer
from modeling.entry import Preset
from modeling.prediction import Predictor
from modeling.training.journal import Journal


class Call(BaseModel):
    @abstractmethod
    def answer(self) -> BaseModel: ...

    def progress(self) -> tuple[str, int, int]:
        return "Reading the document", 0, 0


class Teach(Call):
    layer: Layer
    documents: Path  # one a line
    types: Schema
    folder: Path
    preset: Preset

    def answer(self) -> BaseModel:
        from modeling.extraction.teaching import teach

        with self.documents.open("rb") as lines:
            documents = map(DOCUMENT.validate_json, lines)
            return teach(self.layer, documents, self.types.meanings(), self.folder, self.preset, {})

    def progress(self) -> tuple[str, int, int]:
        return Journal(self.folder).standing()


class Suggest(Call):
    models: list[Path]
    document: Document
    types: Schema

    def answer(self) -> BaseModel:
        from modeling.extraction.suggesting import Trained, suggest

        return suggest(list(map(Trained, self.models)), self.document, self.types, self.types.meanings())


class Predict(Call):
    run: Path
    tagger: Path | None
    knowledge: Path | None
    document: Document
    chain: list[str]

    def answer(self) -> BaseModel:
        return Predictor(self.run, self.tagger, self.knowledge).predict(self.document, self.chain)
