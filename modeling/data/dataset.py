"""Reads a dataset folder. A prompt holds no answer and no link, so scoring cannot see gold."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Protocol

from annotation.documents import Document, Link, fragments_fault
from annotation.errors import InputError
from annotation.meanings import MeaningTable
from annotation.questions.folder import read_digest, read_records
from annotation.questions.publishing import as_records, gold_links, gold_spans
from annotation.questions.records import (
    DOCUMENTS_FILE,
    GRAPHS_FILE,
    DatasetDocument,
    GoldGraph,
    Mention,
    Question,
)
from annotation.questions.settings import SPLITS, Split
from modeling.data.events import Event


@dataclass(frozen=True, eq=False)
class Text:
    id: str
    text: str
    events: list[Mention]  # in text order
    times: list[Mention]
    given_events: list[Event] = field(default_factory=list)  # in place of mentions, where there is no document

    @classmethod
    def of(cls, document: Document) -> "Text":
        """With the document's own ids, and without its links."""
        record, _ = as_records(replace(document, links=()), MeaningTable())
        events = [m.model_copy(update={"id": span.id}) for m, span in zip(record.events, document.events, strict=True)]
        return cls(document.name, document.text, events, record.times)

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same words under any name or spacing."""
        return hashlib.sha256("".join(self.text.split()).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Prompt:
    """Events are indices into those of the text."""

    text: Text
    context: tuple[int, ...]
    options: tuple[int, ...]


@dataclass(frozen=True)
class Example:
    id: str
    prompt: Prompt
    answer: int

    @property
    def chain(self) -> tuple[int, ...]:
        return (*self.prompt.context, self.prompt.options[self.answer])


class Dataset(Protocol):
    has_documents: bool
    digest: str
    held_out: list[Text]  # the documents that are not for training

    def examples(self, split: Split, required: bool = True) -> list[Example]: ...

    def gold(self, texts: list[Text]) -> dict[Text, Document]: ...


class DatasetFolder:
    has_documents = True

    def __init__(self, path: Path, fold: int = 1) -> None:
        self.path, self._fold = path, fold
        self._splits: dict[str, Split] = {}
        self.digest = read_digest(path)
        self._texts: dict[str, Text] = {}
        for line, record in read_records(path / DOCUMENTS_FILE, DatasetDocument):
            for event in record.events:
                if fault := fragments_fault(((event.start, event.end),), len(record.text)):
                    raise InputError(f"{path / DOCUMENTS_FILE}, line {line}: event {event.id} {fault}.")
                event.text = event.text or record.text[event.start : event.end]
            if not 1 <= fold <= len(record.place):
                folds = f"{len(record.folds)} folds" if record.folds else "no folds"
                raise InputError(f"There is no fold {fold}: {path} has {folds}. `docsep build --folds` makes them.")
            self._splits[record.id] = record.place[fold - 1]
            events = sorted(record.events, key=lambda event: (event.start, event.end))
            self._texts[record.id] = Text(record.id, record.text, events, record.times)
        self.held_out = [text for text in self._texts.values() if self._splits[text.id] != "train"]

    def examples(self, split: Split, required: bool = True) -> list[Example]:
        """The files are the splits of the first fold. Another's are gathered from all three."""
        path = self.path / f"{split}.jsonl"
        if self._fold > 1:
            everything = (example for other in SPLITS for example in self._read(self.path / f"{other}.jsonl"))
            examples = [example for example in everything if self._splits[example.prompt.text.id] == split]
        else:
            examples = self._read(path) if required or path.exists() else []
        if required and not examples:
            raise InputError(f"{path} has no questions. Build the dataset with a {split} share above zero.")
        return examples

    def _read(self, path: Path) -> list[Example]:
        numbers = {name: {e.id: n for n, e in enumerate(text.events)} for name, text in self._texts.items()}
        examples: list[Example] = []
        for line, question in read_records(path, Question):
            if question.document not in numbers:
                raise InputError(f"{path}, line {line}: {DOCUMENTS_FILE} has no document {question.document!r}.")
            number = numbers[question.document]
            for event in {*question.context, *question.options} - number.keys():
                raise InputError(f"{path}, line {line}: {question.document} has no event {event!r}.")
            context, options = (tuple(number[e] for e in events) for events in (question.context, question.options))
            if examples and len(options) != len(examples[0].prompt.options):
                raise InputError(f"{path}, line {line}: every question needs the same number of options.")
            examples.append(
                Example(question.id, Prompt(self._texts[question.document], context, options), question.answer)
            )
        return examples

    def gold(self, texts: list[Text]) -> dict[Text, Document]:
        """Each text with its links, labelled for `BY_MEANING`."""
        links: dict[str, tuple[Link, ...]] = {text.id: () for text in texts}
        for _, graph in read_records(self.path / GRAPHS_FILE, GoldGraph):
            if graph.document in links:
                links[graph.document] = tuple(gold_links(graph))
        return {
            text: Document(text.id, text.text, tuple(gold_spans(text.events, text.times)), links[text.id])
            for text in texts
        }


class TrainingData:
    """All that training may read: the test questions and other documents' links are out of reach."""

    def __init__(self, folder: Dataset) -> None:
        self._folder, self.has_documents, self.held_out = folder, folder.has_documents, folder.held_out
        self.train = folder.examples("train")
        self.validation = folder.examples("validation", required=False)
        self.texts = list(by_text(self.train))

    def digest(self) -> str:
        digest = hashlib.sha256()
        for example in self.train + self.validation:
            prompt = example.prompt
            digest.update(repr((prompt.text.fingerprint, prompt.context, prompt.options, example.answer)).encode())
        return digest.hexdigest()

    def gold(self) -> dict[Text, Document]:
        return self._folder.gold(self.texts)


def by_text(examples: Iterable[Example]) -> dict[Text, list[Example]]:
    groups: dict[Text, list[Example]] = {}
    for example in examples:
        groups.setdefault(example.prompt.text, []).append(example)
    return groups
