"""Pools documents' tallies: for everyone together, by pair of annotators, and by label."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from annotation.agreement.measures import Matches, Measure, Tally, krippendorffs_alpha, measure
from annotation.agreement.rows import LINK_ROWS, UNITS, Row
from annotation.agreement.tallies import DocumentTallies, tally_document
from annotation.documents import Document
from annotation.errors import InputError
from annotation.meanings import MeaningTable
from annotation.text import move_to_text, same_but_for_white_space


@dataclass(frozen=True)
class Table:
    documents: int
    events: Measure
    times: Measure
    temporal: Measure
    anchors: Measure
    causal: Measure
    spans: Measure


@dataclass(frozen=True)
class PairAgreement(Table):
    annotators: tuple[str, str]
    unmatched: list[str]  # documents that only one of the two has


@dataclass(frozen=True)
class LabelAgreement:
    row: Row
    label: str  # a span's type, or a link's meaning turned forward
    by_first: int
    by_second: int
    shared: int
    f1: float | None


@dataclass(frozen=True)
class Report:
    overall: Table
    alpha: dict[Row, float | None]  # empty unless three or more people took part
    pairs: list[PairAgreement]
    labels: list[LabelAgreement]


Counted = Sequence[tuple[Row, Tally]]


def counted_in(documents: Iterable[DocumentTallies]) -> Counted:
    return [(row, tally) for document in documents for row, tallies in document.tallies.items() for tally in tallies]


def table(counted: Counted, with_intervals: bool = True) -> Table:
    rows = {row.value: measure([t for of, t in counted if of is row], UNITS[row], with_intervals) for row in Row}
    spans = sum((tally.exact for row, tally in counted if row is Row.SPANS), Matches())
    distinct = spans.first + spans.second - spans.first_found
    rows["spans"] = replace(rows["spans"], units=distinct, undefined_because="Spans are compared by F1 only.")
    return Table(len({tally.document for _, tally in counted}), **rows)


def report(documents: Sequence[DocumentTallies]) -> Report:
    counted = counted_in(documents)
    names: dict[str, set[str]] = defaultdict(set)
    by_pair: dict[tuple[str, str], list[tuple[Row, Tally]]] = defaultdict(list)
    by_label: dict[tuple[Row, str], Matches] = defaultdict(Matches)
    for row, tally in counted:
        by_pair[tally.pair].append((row, tally))
        for annotator in tally.pair:
            names[annotator].add(tally.document)
        for label, matches in tally.labels.items() if row in (Row.SPANS, *LINK_ROWS) else ():
            by_label[row, label] += matches
    return Report(
        overall=table(counted),
        alpha={row: _alpha(documents, row) for row in Row if row is not Row.SPANS and len(names) > 2},
        pairs=[
            PairAgreement(**vars(table(theirs)), annotators=(a, b), unmatched=sorted(names[a] ^ names[b]))
            for (a, b), theirs in sorted(by_pair.items())
        ],
        labels=[
            LabelAgreement(row, label, matches.first, matches.second, matches.first_found, matches.f1)
            for (row, label), matches in sorted(by_label.items())
        ],
    )


def _alpha(documents: Sequence[DocumentTallies], row: Row) -> float | None:
    coincidences: Counter[tuple[str, str]] = Counter()
    for document in documents:
        coincidences.update(document.coincidences.get(row, {}))
    return krippendorffs_alpha(coincidences)


def compare_annotators(work: Mapping[str, Sequence[Document]], meanings: MeaningTable) -> Report:
    """Documents are matched by name. Pairs of annotators who share none are left out."""
    by_name: dict[str, dict[str, Document]] = defaultdict(dict)
    for annotator, documents in work.items():
        for document in documents:
            by_name[document.name][annotator] = document
    shared = {name: copies for name, copies in sorted(by_name.items()) if len(copies) > 1}
    for a, b in combinations(work, 2):
        both = ((name, copies) for name, copies in shared.items() if a in copies and b in copies)
        if differing := [name for name, copies in both if not same_but_for_white_space(copies[a].text, copies[b].text)]:
            raise InputError(
                f"{a} and {b} annotated different texts under the same name: {', '.join(differing)}. "
                "Texts may differ only in white space. Leave those documents out, or restore their text."
            )
    result = report([tally_document(_aligned(copies), meanings, list(Row)) for copies in shared.values()])
    names = {annotator: {document.name for document in documents} for annotator, documents in work.items()}
    order = list(combinations(work, 2))
    pairs = [
        replace(pair, unmatched=sorted(names[pair.annotators[0]] ^ names[pair.annotators[1]])) for pair in result.pairs
    ]
    return replace(result, pairs=sorted(pairs, key=lambda pair: order.index(pair.annotators)))


def _aligned(copies: dict[str, Document]) -> dict[str, Document]:
    text = next(iter(copies.values())).text
    return {annotator: move_to_text(document, text) for annotator, document in copies.items()}
