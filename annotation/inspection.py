"""Counts, problems and contradictions for a set of files."""

from dataclasses import dataclass

from annotation.documents import Document, count_mentions
from annotation.errors import Problem
from annotation.formats.reading import Reading
from annotation.graph.timeline import Contradiction, Timeline
from annotation.meanings import MeaningTable


@dataclass(frozen=True)
class DocumentContradiction:
    document: str
    links: list[str]
    explanation: list[str]


@dataclass(frozen=True)
class Inspection:
    documents: int
    events: int
    times: int
    spans: int
    links: int
    contradictions: list[DocumentContradiction]
    problems: list[Problem]
    notices: list[Problem]
    unknown_labels: dict[str, int]


def inspect(reading: Reading, meanings: MeaningTable) -> Inspection:
    documents = reading.documents
    contradictions = [
        DocumentContradiction(document.name, [link.id for link in found.links], explain(found, document))
        for document in documents
        for found in Timeline(document.links, meanings).contradictions()
    ]
    return Inspection(
        documents=len(documents),
        events=sum(count_mentions(document.events) for document in documents),
        times=sum(len(document.times) for document in documents),
        spans=sum(count_mentions(document.spans) for document in documents),
        links=sum(len(document.links) for document in documents),
        contradictions=contradictions,
        problems=reading.problems,
        notices=reading.notices,
        unknown_labels=meanings.unknown_labels(link for document in documents for link in document.links),
    )


def explain(contradiction: Contradiction, document: Document) -> list[str]:
    """Each link of the cycle, in the document's own words."""
    quotes = {span.id: span.quote(document.text) for span in document.spans if span.id in contradiction.spans}
    return [f"“{quotes[link.source]}” {link.label} “{quotes[link.target]}”" for link in contradiction.links]
