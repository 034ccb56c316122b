"""The reader of events' parts that a run trains with, and keeps."""

from collections.abc import Iterator
from pathlib import Path

from modeling.config import ParsingSettings
from modeling.data.dataset import TrainingData
from modeling.data.parsing import EventReader
from modeling.training.journal import Journal

PARSER_FOLDER = "parser"


def read_events(settings: ParsingSettings, data: TrainingData, journal: Journal) -> EventReader:
    reader, having, total = EventReader(settings.parser), 0, 0
    for done, text in enumerate(data.texts):
        if settings.parser and data.has_documents:
            journal.report("Parsing", done, len(data.texts))
        having += sum(event.has_arguments for event in reader.events(text))
        total += len(reader.events(text))
    if having:
        journal.note(f"{having / total:.0%} of the training events have a subject or an object.")
    else:
        journal.note("No event has a subject or an object, so each is only its trigger. A `parser` can find them.")
    return reader


def saved_reader(settings: ParsingSettings, folder: Path) -> EventReader:
    return EventReader(folder / PARSER_FOLDER if settings.parser else "")


def training_phrases(data: TrainingData, reader: EventReader) -> Iterator[str]:
    return (event.phrase for text in data.texts for event in reader.events(text))
