"""A new version of a dataset, without some of its questions."""

from collections.abc import Collection, Iterator
from itertools import groupby
from pathlib import Path

from annotation.documents import Document, Link, Span
from annotation.graph.precedence import order_events
from annotation.meanings import MeaningTable
from annotation.questions.audit import CheapRules, Draft, summarise
from annotation.questions.folder import DatasetContents, contents_digest, read_documents, read_records
from annotation.questions.records import GRAPHS_FILE, CheckSummary, DatasetDocument, GoldGraph, Manifest, Question
from annotation.questions.settings import SPLITS


def without_questions(
    folder: Path, manifest: Manifest, removed: Collection[str], check: CheckSummary
) -> tuple[DatasetContents, Manifest]:
    """Every other line stays the same, ids included. The audit is worked out again for the checked split."""
    contents = DatasetContents(
        questions={
            split: [q for _, q in read_records(folder / f"{split}.jsonl", Question) if q.id not in removed]
            for split in SPLITS
        },
        documents=read_documents(folder),
        graphs=[graph for _, graph in read_records(folder / GRAPHS_FILE, GoldGraph)],
    )
    kept = contents.questions[check.split]
    documents = {document.id: document for document in contents.documents}
    graphs = {graph.document: graph for graph in contents.graphs}
    drafts = [
        draft
        for name, questions in groupby(kept, key=lambda question: question.document)
        for draft in _drafts(documents[name], graphs[name], list(questions))
    ]
    audit = summarise(drafts, len({question.document for question in kept}), manifest.options.options)
    return contents, manifest.model_copy(
        update={
            "digest": contents_digest(contents),
            "counts": manifest.counts | {check.split: len(kept)},
            "audit": manifest.audit | {check.split: audit},
            "checks": [*manifest.checks, check],
        }
    )


def _drafts(record: DatasetDocument, graph: GoldGraph, questions: list[Question]) -> Iterator[Draft]:
    # The running number stands in for the type, so that events on the same words keep their order.
    spans = tuple(Span(e.id, "event", f"{n:09}", ((e.start, e.start + 1),)) for n, e in enumerate(record.events))
    links = tuple(Link(str(n), link.meaning, link.source, link.target) for n, link in enumerate(graph.links))
    meanings = MeaningTable({link.meaning.value: link.meaning for link in graph.links})
    rules = CheapRules(order_events(Document(record.id, record.text, spans, links), meanings))
    number = {event.id: n for n, event in enumerate(record.events)}
    for question in questions:
        context, options = [number[event] for event in question.context], [number[e] for e in question.options]
        answer = options.pop(question.answer)
        hits = rules.hits(context[-1], answer, options, question.unordered)
        yield Draft(tuple(context), answer, tuple(options), question.unordered, hits)
