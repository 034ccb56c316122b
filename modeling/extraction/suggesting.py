"""What trained models have to offer on a document, given its annotations so far."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from scipy.sparse import load_npz

from annotation.documents import Document
from annotation.edits import Annotations
from annotation.meanings import STANDARD_LABELS, Meaning, MeaningTable, read_backwards
from annotation.questions.copies import is_copy_of_any
from annotation.schema import Schema
from annotation.stages import Layer
from annotation.suggestions import SuggestedLink, Suggestions, links_to_offer, spans_to_offer, suggested_link
from annotation.text import text_digest
from modeling.extraction.folder import RUNS_FILE, load_suggester, read_suggester
from modeling.extraction.interface import Suggester


class Trained:
    """Its weights are loaded only when they are needed."""

    def __init__(self, folder: Path) -> None:
        self._folder, self.record = folder, read_suggester(folder)

    @cached_property
    def model(self) -> Suggester:
        return load_suggester(self._folder)

    def has_seen(self, text: str) -> bool:
        return text_digest(text) in self.record.texts or (
            self.record.is_finished and is_copy_of_any(text, load_npz(self._folder / RUNS_FILE))
        )


def suggest(
    models: Sequence[Trained], document: Document, schema: Schema | None, meanings: MeaningTable
) -> Suggestions:
    """Links get the schema's labels, or the standard ones if there is none."""
    found = Suggestions()
    for trained in models:
        if trained.has_seen(document.text):
            own = Suggestions(withheld={trained.record.layer: "The model was trained on this document, or on a copy."})
        elif trained.record.layer is not Layer.SPANS and len(document.events) < 2:
            continue
        else:
            own = trained.model.suggest(document)
        found.spans, found.links = found.spans + own.spans, found.links + own.links
        found.withheld |= own.withheld
    labels = {meaning.value: names[0] for meaning, names in STANDARD_LABELS.items()}
    if schema:
        labels = {known.meaning.value: known.label for known in reversed(schema.link_types)}
    marked, named = Annotations.of(document.spans, document.links), (_named(link, labels) for link in found.links)
    found.spans = spans_to_offer(found.spans, marked, len(document.text))
    found.links = links_to_offer(list(filter(None, named)), marked, meanings)
    return found


def _named(found: SuggestedLink, labels: Mapping[str, str]) -> SuggestedLink | None:
    """Turned round if only its inverse has a label."""
    link = found.link
    if link.label in labels:
        return suggested_link(link.source, labels[link.label], link.target, found.confidence)
    if inverse := labels.get(read_backwards(Meaning(link.label))):
        return suggested_link(link.target, inverse, link.source, found.confidence)
    return None
