"""Reads the MCNC files of Li et al. 2018: chains of events with five candidates each, and no documents."""

import hashlib
import pickle
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from annotation.documents import Document
from annotation.errors import InputError, describe_validation_error
from annotation.questions.settings import Split
from modeling.data.dataset import Example, Prompt, Text
from modeling.data.events import Event

FILES: dict[Split, str] = {
    "train": "corpus_index_train0.txt",
    "validation": "corpus_index_dev.txt",
    "test": "corpus_index_test.txt",
}
_CANDIDATES = 5

_Word = Annotated[str, Field(max_length=1000)]
# Verb, lemma, dependency, subject, object, indirect object.
_Event = tuple[_Word, _Word | None, _Word | None, _Word | None, _Word | None, _Word | None]
_ITEM: TypeAdapter[tuple[list[_Event], list[_Event], int]] = TypeAdapter(
    tuple[
        Annotated[list[_Event], Field(min_length=1, max_length=100)],
        Annotated[list[_Event], Field(min_length=_CANDIDATES, max_length=_CANDIDATES)],
        Annotated[int, Field(ge=0, lt=_CANDIDATES)],
    ]
)


class _PlainUnpickler(pickle.Unpickler):
    """A pickle can run code only through a global."""

    def find_class(self, module: str, name: str) -> Any:
        raise pickle.UnpicklingError(f"it asks for {module}.{name}, and only plain data is loaded")


class McncFolder:
    """Each question is a text of its own."""

    has_documents = False

    def __init__(self, path: Path, fold: int = 1) -> None:
        if fold != 1:
            raise InputError(f"There is no fold {fold}: MCNC has no folds.")
        self.path, self.held_out = path, list[Text]()
        self._events: dict[_Event, Event] = {}
        training = path / FILES["train"]
        self.digest = hashlib.sha256(training.read_bytes()).hexdigest() if training.exists() else ""

    def examples(self, split: Split, required: bool = True) -> list[Example]:
        path = self.path / FILES[split]
        items = _unpickle(path) if required or path.exists() else []
        if required and not items:
            raise InputError(f"{path} has no questions.")
        examples = []
        for number, item in enumerate(items, start=1):
            try:
                context, options, answer = _ITEM.validate_python(item)
            except ValidationError as error:
                raise InputError(
                    f"{path}, item {number} is not (context events, 5 candidates, answer): "
                    f"{describe_validation_error(error, 1)}."
                ) from error
            name, events = f"{split}-{number}", [self._event(fields) for fields in (*context, *options)]
            text = Text(name, " ; ".join(event.phrase for event in events), [], [], events)
            places = tuple(range(len(events)))
            examples.append(Example(name, Prompt(text, places[: len(context)], places[len(context) :]), answer))
        return examples

    def gold(self, texts: list[Text]) -> dict[Text, Document]:
        raise InputError("MCNC has no documents, and so no graphs.")

    def _event(self, fields: _Event) -> Event:
        if fields not in self._events:
            verb, _, _, *arguments = fields
            self._events[fields] = Event(verb.replace("+", " "), *(argument or "" for argument in arguments))
        return self._events[fields]


def _unpickle(path: Path) -> list[Any] | tuple[Any, ...]:
    with path.open("rb") as file:
        try:
            items = _PlainUnpickler(file, encoding="utf-8").load()
        except Exception as error:
            raise InputError(f"{path} is not one of MCNC's pickles: {error}.") from error
    if not isinstance(items, list | tuple):
        raise InputError(f"{path} is not one of MCNC's pickles: it holds no list of questions.")
    return items
