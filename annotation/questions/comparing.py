"""What changed between two versions of a dataset."""

from pydantic import BaseModel

from annotation.errors import RECORD_CONFIG
from annotation.questions.browsing import DatasetIndex
from annotation.questions.records import DatasetDocument, GoldGraph
from annotation.questions.settings import Place
from annotation.text import text_digest


class Differences(BaseModel):
    """Documents go by name. The last two also match a renamed document by its text."""

    model_config = RECORD_CONFIG

    added: list[str] = []
    removed: list[str] = []
    relabelled: list[str] = []  # its text, events, times or links differ
    moved: list[str] = []  # to another split or fold
    shared_questions: int = 0
    tested_here_trained_there: list[str] = []
    trained_here_tested_there: list[str] = []


def compare(here: DatasetIndex, there: DatasetIndex) -> Differences:
    found = Differences(removed=sorted(there.places.keys() - here.places.keys()))
    by_text = {text_digest(there.record(name).text): place for name, place in there.places.items()}
    for name, place in here.places.items():
        record, graph = here.document(name)
        other = there.places.get(name) or by_text.get(text_digest(record.text), ())
        if name not in there.places:
            found.added.append(name)
        else:
            their_record, their_graph = there.document(name)
            found.moved += [name] * (place != other)
            found.relabelled += [name] * (_labels(record, graph) != _labels(their_record, their_graph))
            found.shared_questions += len(_questions(here, record) & _questions(there, their_record))
        found.tested_here_trained_there += [name] * _leaks(place, other)
        found.trained_here_tested_there += [name] * _leaks(other, place)
    return found


def _leaks(tested: Place, trained: Place) -> bool:
    """Folds are compared one by one where both have as many."""
    if len(tested) == len(trained):
        return ("test", "train") in zip(tested, trained, strict=True)
    return "test" in tested and "train" in trained


def _labels(record: DatasetDocument, graph: GoldGraph) -> tuple:
    links = {(link.source, link.meaning, link.target) for link in graph.links}
    return text_digest(record.text), record.events, record.times, links


def _questions(index: DatasetIndex, record: DatasetDocument) -> set[tuple]:
    """By their places in the text, since one new event renumbers those after it."""
    places = {event.id: (event.start, event.end) for event in record.events}
    return {
        (*map(places.get, q.context), places[q.options[q.answer]], frozenset(map(places.get, q.options)))
        for q in index.questions(record.id)
    }
