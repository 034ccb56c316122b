"""How one person's work compares with gold, for practice, qualification tests and spotting drift."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import Literal

from annotation.adjudication.differences import Item, Version, compare
from annotation.agreement.measures import Matches
from annotation.documents import Document, Fragments, Span
from annotation.edits import Annotations
from annotation.meanings import MeaningTable
from annotation.stages import Layer, StageKind, layer_of
from annotation.text import sentence_starts

_WORK, _GOLD = "work", "gold"

Verdict = Literal["missed", "extra", "wrong"]


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    places: list[Fragments]  # in text order
    work: str  # empty where there is nothing
    gold: str


@dataclass(frozen=True)
class Grade:
    matches: Matches  # the work is first, and gold second
    findings: list[Finding]


def grade(work: Document, gold: Document, kind: StageKind, meanings: MeaningTable) -> Grade:
    """A span is right with gold's type and boundaries. A link is right if gold has it or implies it, and one of
    gold's is found on the same terms. The work's text may be only the start of gold's."""
    comparison = compare({_WORK: work, _GOLD: gold}, meanings, kind)
    spans = {item.id: _span_of(item) for item in comparison.spans}

    def words(version: Version | None) -> str:
        if version and version.span:
            return f"{version.span.type} “{version.span.quote(gold.text)}”"
        return "; ".join(
            f"“{spans[link.source].quote(gold.text)}” {link.label} “{spans[link.target].quote(gold.text)}”"
            for link in (version.links if version else ())
        )

    matches, findings = Matches(), []
    for item in (comparison.spans if Layer.SPANS in kind.layers else []) + comparison.links:
        ours, theirs = (next((v for v in item.versions if name in v.annotators), None) for name in (_WORK, _GOLD))
        places = sorted(spans[end].fragments for end in item.ends or [item.id])
        if not ours and max(place[-1][1] for place in places) > len(work.text):
            continue
        alike = item.issue in (None, "details")
        right, found = (alike or bool(version and version.implied_for) for version in (ours, theirs))
        matches += Matches(bool(ours), bool(theirs), right, found)
        if (ours and not right) or (theirs and not found):
            verdict: Verdict = "wrong" if ours and theirs else "extra" if ours else "missed"
            findings.append(Finding(verdict, places, words(ours), words(theirs)))
    return Grade(matches, sorted(findings, key=lambda finding: finding.places))


def _span_of(item: Item) -> Span:
    """Gold's version, where it has one."""
    span = max(item.versions, key=lambda version: _GOLD in version.annotators).span
    assert span
    return span


def passage_for_test(gold: Document, kind: StageKind, meanings: MeaningTable, wanted: int) -> tuple[int, int]:
    """The length of the shortest run of whole sentences from the start that holds `wanted` of the stage's
    annotations, or of the whole text; and how many it holds."""
    end_of = {span.id: span.end for span in gold.spans}
    drawn = (link for link in gold.links if layer_of(link, meanings) in kind.layers)
    ends = [max(end_of[link.source], end_of[link.target]) for link in drawn]
    ends = sorted([*ends, *end_of.values()] if Layer.SPANS in kind.layers else ends)
    starts = sentence_starts(gold)
    for cut in starts[bisect_left(starts, ends[wanted - 1]) :] if len(ends) > wanted else ():
        if not any(span.start < cut < span.end for span in gold.spans):
            return cut, bisect_left(ends, cut + 1)
    return len(gold.text), len(ends)


def within(annotations: Annotations, length: int) -> Annotations:
    spans = {key: span for key, span in annotations.spans.items() if span.end <= length}
    return replace(annotations, spans=spans).without_loose_ends()
