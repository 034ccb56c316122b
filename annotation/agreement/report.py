"""Agreement for every pair of annotators, pooled over the documents that both finished."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from annotation.agreement.measures import Measure, measure
from annotation.agreement.units import tally_document
from annotation.documents import Document
from annotation.errors import InputError
from annotation.meanings import MeaningTable
from annotation.text import move_to_text, same_but_for_white_space

UNITS = {
    "events": "tokens",
    "times": "tokens",
    "temporal": "pairs of events that both marked",
    "anchors": "pairs with a time that both marked",
    "causal": "pairs of events that both marked",
    "spans": "spans",
}


@dataclass(frozen=True)
class PairAgreement:
    annotators: tuple[str, str]
    documents: int
    unmatched: list[str]  # documents that only one of the two has
    events: Measure
    times: Measure
    temporal: Measure
    anchors: Measure
    causal: Measure
    spans: Measure


def compare_annotators(work: Mapping[str, Sequence[Document]], meanings: MeaningTable) -> list[PairAgreement]:
    """Documents are matched by name. Pairs of annotators who share none are left out."""
    by_name = {annotator: {document.name: document for document in work[annotator]} for annotator in work}
    return [
        _compare((first, second), by_name[first], by_name[second], meanings)
        for first, second in combinations(by_name, 2)
        if by_name[first].keys() & by_name[second].keys()
    ]


def _compare(
    annotators: tuple[str, str],
    first: dict[str, Document],
    second: dict[str, Document],
    meanings: MeaningTable,
) -> PairAgreement:
    names = sorted(first.keys() & second.keys())
    if differing := [name for name in names if not same_but_for_white_space(first[name].text, second[name].text)]:
        raise InputError(
            f"{' and '.join(annotators)} annotated different texts under the same name: {', '.join(differing)}. "
            "Texts may differ only in white space. Leave those documents out, or restore their text."
        )
    tallies = [tally_document(first[name], move_to_text(second[name], first[name].text), meanings) for name in names]
    rows = {row: measure([tally[row] for tally in tallies], unit) for row, unit in UNITS.items()}
    distinct_spans = sum(t["spans"].by_first + t["spans"].by_second - t["spans"].shared for t in tallies)
    rows["spans"] = replace(rows["spans"], units=distinct_spans, undefined_because="Spans are compared by F1 only.")
    return PairAgreement(annotators, len(names), sorted(first.keys() ^ second.keys()), **rows)
