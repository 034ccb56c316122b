"""Retrieves the knowledge of a whole dataset before training starts, and reports how much was found."""

from collections.abc import Iterable, Sequence

from annotation.errors import InputError
from modeling.data.dataset import Text, TrainingData, by_text
from modeling.data.events import Event
from modeling.data.parsing import EventReader
from modeling.knowledge.settings import KnowledgeSettings
from modeling.knowledge.sources.graphs import TrainingGraphs
from modeling.knowledge.supply import FolderSupply, GraphSupply, Supply
from modeling.training.journal import Journal


def gather(settings: KnowledgeSettings, data: TrainingData, reader: EventReader, journal: Journal) -> list[Supply]:
    supplies: list[Supply] = []
    journal.report("Opening the knowledge")
    if settings.knowledge:
        supplies.append(FolderSupply.open(settings))
        for text in (text for text in data.held_out if text.fingerprint in supplies[0].origins):
            raise InputError(
                f"The knowledge base holds the gold graph of {text.id}, which this dataset holds out. "
                "Use a knowledge base without graphs, and turn on `with_training_graphs`."
            )
    if settings.uses_training_graphs:
        supplies.append(GraphSupply(settings, TrainingGraphs.of(data, reader)))
    journal.require_unchanged("knowledge", " ".join(supply.digest for supply in supplies))
    groups = {"training": data.texts, "held-out": list(dict.fromkeys([*by_text(data.validation), *data.held_out]))}
    for supply in supplies:
        supply.fetch_dataset(events_in((text for texts in groups.values() for text in texts), reader), journal.report)
    _report(settings, supplies, {name: events_in(texts, reader) for name, texts in groups.items() if texts}, journal)
    return supplies


def events_in(texts: Iterable[Text], reader: EventReader) -> list[tuple[Event, Text]]:
    return [(event, text) for text in texts for event in reader.events(text)]


def _report(
    settings: KnowledgeSettings,
    supplies: Sequence[Supply],
    groups: dict[str, list[tuple[Event, Text]]],
    journal: Journal,
) -> None:
    shares = {
        name: sum(any(supply.triples(*pair) for supply in supplies) for pair in events) / len(events)
        for name, events in groups.items()
    }
    journal.figures |= {f"{name.replace('-', '_')}_events_with_knowledge": share for name, share in shares.items()}
    names = {"the knowledge base": settings.knowledge, "the training graphs": settings.uses_training_graphs}
    found = " and ".join(f"{share:.1%} of the {name} events" for name, share in shares.items())
    journal.note(f"{found} found knowledge in {' or '.join(name for name, used in names.items() if used)}.")
    if not shares["training"]:
        journal.note("No training event found any knowledge, so this model has learnt nothing from triples.")
    if settings.random_triples:
        journal.note("This is a control: every retrieved triple was replaced with a random one.")
