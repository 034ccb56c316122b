"""A new version of a dataset, without some of its questions."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from annotation.graph.precedence import order_events
from annotation.questions.audit import CheapRules, Integers
from annotation.questions.browsing import DatasetIndex
from annotation.questions.drafts import Slots
from annotation.questions.folder import read_manifest, writing_dataset
from annotation.questions.publishing import BY_MEANING, as_document
from annotation.questions.records import CheckSummary, DatasetDocument, GoldGraph, Manifest, Question
from annotation.questions.summaries import DISTANCE_BINS, Summaries
from annotation.text import word_starts


def write_without(parent: Path, removed: Collection[str], check: CheckSummary, folder: Path) -> Manifest:
    """Every other question stays the same, its id included. The audit is worked out again."""
    manifest, index = read_manifest(parent), DatasetIndex(parent)
    summaries = Summaries(manifest.options)
    with writing_dataset(folder) as writer:
        for name, place in index.places.items():
            record, graph = index.document(name)
            kept = [question for question in index.questions(name) if question.id not in removed]
            writer.add(record, graph, kept)
            if kept:
                summaries.add(place, *_as_slots(kept, record, graph))
        audit = summaries.of_splits()
        changes = {
            "digest": writer.digest,
            "counts": {split: summary.questions for split, summary in audit.items()},
            "audit": audit,
            "fold_audit": summaries.of_folds(),
            "distance_bins": DISTANCE_BINS,
            "checks": [*manifest.checks, check],
        }
        return writer.finish(manifest.model_copy(update=changes))


def _as_slots(questions: list[Question], record: DatasetDocument, graph: GoldGraph) -> tuple[Slots, Integers]:
    order = order_events(as_document(record, graph), BY_MEANING)
    number = {event.id: n for n, event in enumerate(order.events)}
    chains = np.array([[number[e] for e in (*q.context, q.options[q.answer])] for q in questions])
    distractors = np.array([[[number[e] for e in q.options if e != q.options[q.answer]]] for q in questions])
    unordered = np.array([question.unordered for question in questions])
    words = np.searchsorted(word_starts(record.text), [event.start for event in order.events], side="right")
    return Slots(chains, distractors, unordered, CheapRules(order).patterns(chains, distractors, unordered)), words
