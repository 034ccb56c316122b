"""Looks into finished datasets. All of it comes from their folders, so it never follows later gold."""

from functools import lru_cache

from django.http import Http404

from annotation.graph.description import DescribedGraph, describe_graph
from annotation.questions.browsing import DatasetIndex
from annotation.questions.comparing import Differences, compare
from annotation.questions.publishing import BY_MEANING, as_document
from annotation.questions.records import GoldLink, Mention, Question
from annotation.questions.settings import Split
from docsep_app.models import Dataset
from docsep_app.queries.datasets import finished_manifest
from docsep_app.queries.records import Record

index_at = lru_cache(maxsize=8)(DatasetIndex)


class ListedDocument(Record):
    name: str
    title: str
    split: Split
    questions: int


class DocumentQuestions(Record):
    text: str
    spans: list[Mention]
    links: list[GoldLink]  # those that the questions cite
    graph: DescribedGraph
    questions: list[Question]


def _index(dataset: Dataset) -> DatasetIndex:
    finished_manifest(dataset)
    return index_at(dataset.folder)


def documents_of(dataset: Dataset) -> list[ListedDocument]:
    index = _index(dataset)
    found = (
        ListedDocument(name=n, title=index.titles[n], split=place[0], questions=index.sizes[n])
        for n, place in index.places.items()
    )
    return [document for document in found if document.questions]


def questions_on(dataset: Dataset, name: str) -> DocumentQuestions:
    if name not in (index := _index(dataset)).places:
        raise Http404
    (record, graph), questions = index.document(name), index.questions(name)
    cited = {link for q in questions for step in q.justification.steps for link in step.links}
    cited |= {link for q in questions for dismissal in q.justification.distractors for link in dismissal.links}
    return DocumentQuestions(
        text=record.text,
        spans=record.events + record.times,
        links=[link for link in graph.links if link.id in cited],
        graph=describe_graph(as_document(record, graph), BY_MEANING, with_implied=False),
        questions=questions,
    )


def differences(dataset: Dataset, other: Dataset) -> Differences:
    return compare(_index(dataset), _index(other))
