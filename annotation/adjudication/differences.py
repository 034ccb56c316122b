"""Lines up several people's annotations of one text as items, each with its competing versions.

Ids are digests of content, so a decision still applies when the work is compared again.
"""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from annotation.documents import Argument, Document, Link, Span, in_text_order
from annotation.errors import RECORD_CONFIG
from annotation.graph.inference import Inference
from annotation.meanings import CAUSAL, SYMMETRIC, Meaning, MeaningTable
from annotation.stages import Layer, StageKind, layer_of
from annotation.suggestions import PREFIX

Issue = Literal["missing", "boundary", "label", "direction", "details"]


@dataclass
class Version:
    """One span, or all the links of one family between two spans. Ends are ids of span items."""

    __pydantic_config__ = RECORD_CONFIG

    id: str
    annotators: list[str]
    span: Span | None = None
    links: list[Link] = field(default_factory=list)
    implied_for: list[str] = field(default_factory=list)  # others, whose own links entail these
    suggested: bool = False  # someone took it from a model's suggestion


@dataclass
class Item:
    __pydantic_config__ = RECORD_CONFIG

    id: str
    position: int
    versions: list[Version]
    issue: Issue | None  # None where everyone agrees
    ends: tuple[str, ...] = ()  # for links, the span items that they join, in text order

    @property
    def holders(self) -> set[str]:
        return {annotator for version in self.versions for annotator in version.annotators}


@dataclass(frozen=True)
class Comparison:
    annotators: list[str]
    spans: list[Item]
    links: list[Item]
    given_links: list[Link]  # from the gold of earlier stages
    members: dict[tuple[str, str, str], tuple[str, str]]  # (annotator, "span" or "link", id) -> (item, version)

    @property
    def differences(self) -> list[Item]:
        return [item for item in self.spans + self.links if item.issue]


def compare(work: Mapping[str, Document], meanings: MeaningTable, kind: StageKind = StageKind.ALL) -> Comparison:
    """Spans that the stage was given count as agreed, and their items have gold's ids."""
    members: dict[tuple[str, str, str], tuple[str, str]] = {}
    if Layer.SPANS in kind.layers:
        groups = _group_spans(work)
        for key, group in groups.items():
            members |= {(name, "span", span.id): (key, signature) for name, (signature, span) in group.items()}
        item_ids = {(name, span): key for (name, _, span), (key, _) in members.items()}
        spans = [_span_item(key, group, item_ids, len(work)) for key, group in groups.items()]
    else:
        item_ids = {(name, span.id): span.id for name, document in work.items() for span in document.spans}
        given = {span.id: span for document in work.values() for span in document.spans}
        spans = [Item(key, span.start, [Version(key, list(work), span)], None) for key, span in given.items()]
    positions = {item.id: item.position for item in spans}

    by_pair: dict[tuple[str, str, bool], dict[str, list[Link]]] = defaultdict(lambda: defaultdict(list))
    given_links: dict[str, Link] = {}
    inferences = {}
    for annotator, document in work.items():
        known = []
        for link in document.links:
            ends = item_ids[annotator, link.source], item_ids[annotator, link.target]
            moved, layer = Link(link.id, link.label, *ends, link.attributes, link.note), layer_of(link, meanings)
            if layer in kind.layers:
                by_pair[min(ends), max(ends), meanings[link.label] in CAUSAL][annotator].append(moved)
            elif layer in kind.given:
                given_links[link.id] = moved
            else:
                continue
            known.append(meanings.forward(moved))
        inferences[annotator] = Inference(known)

    links = []
    for pair, drawn in by_pair.items():
        links.append(item := _link_item(pair, drawn, positions, meanings, len(work)))
        for version in item.versions:
            claims = [meanings.forward(link) for link in version.links]
            for name, inference in inferences.items():
                if name in version.annotators:
                    members |= {(name, "link", link.id): (item.id, version.id) for link in drawn[name]}
                elif all(inference.entails(*claim) for claim in claims):
                    version.implied_for.append(name)
    spans, links = (sorted(items, key=lambda item: (item.position, item.id)) for items in (spans, links))
    accepted = {place for (_, _, own_id), place in members.items() if own_id.startswith(PREFIX)}
    for item in spans + links:
        for version in item.versions:
            version.suggested = (item.id, version.id) in accepted
    return Comparison(list(work), spans, links, list(given_links.values()), members)


def _digest(*content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]


_Group = dict[str, tuple[str, Span]]  # annotator -> (signature, span)


def _group_spans(work: Mapping[str, Document]) -> dict[str, _Group]:
    """Groups hold one span per person: first equal spans, then those with equal offsets, then overlapping."""
    equal: dict[tuple[str, int], _Group] = defaultdict(dict)
    for annotator, document in work.items():
        fragments = {span.id: span.fragments for span in document.spans}
        for span in in_text_order(document.spans):
            arguments = sorted((argument.role, fragments[argument.target]) for argument in span.arguments)
            details = sorted(span.attributes.items()), arguments, span.references
            signature = _digest(span.fragments, span.kind, span.type.casefold(), details)
            copy = 0
            while annotator in equal[signature, copy]:
                copy += 1
            equal[signature, copy][annotator] = (f"{signature}{copy or ''}", span)

    groups = sorted(equal.values(), key=lambda group: (_first_span(group).fragments, next(iter(group.values()))[0]))
    for exact in (True, False):
        merged: list[_Group] = []
        incomplete: list[_Group] = []
        for group in groups:
            start = _first_span(group).start
            incomplete = [other for other in incomplete if any(span.end > start for _, span in other.values())]
            partner = next((other for other in incomplete if _compete(other, group, exact)), None)
            if partner is not None:
                partner.update(group)
            else:
                merged.append(group)
                incomplete += [group] if len(group) < len(work) else []
        groups = merged
    return {_digest(sorted({signature for signature, _ in group.values()})): group for group in groups}


def _first_span(group: _Group) -> Span:
    return next(iter(group.values()))[1]


def _compete(first: _Group, second: _Group, exact: bool) -> bool:
    a, b = _first_span(first), _first_span(second)
    close = a.fragments == b.fragments if exact else a.kind == b.kind and a.overlaps(b)
    return close and not first.keys() & second.keys()


def _span_item(key: str, group: _Group, item_ids: dict[tuple[str, str], str], people: int) -> Item:
    holders: dict[str, dict[str, Span]] = defaultdict(dict)
    for annotator, (signature, span) in group.items():
        holders[signature][annotator] = span
    spans, versions = [], []
    for signature, held in holders.items():
        annotator, span = next(iter(held.items()))
        arguments = tuple(Argument(a.role, item_ids[annotator, a.target]) for a in span.arguments)
        trigger = _digest(span.fragments, span.type) if span.trigger else ""
        note = _join_notes([span.note for span in held.values()])
        spans.append(replace(span, id=key, arguments=arguments, trigger=trigger, note=note))
        versions.append(Version(signature, list(held), span=spans[-1]))
    versions.sort(key=lambda version: version.annotators)
    issue: Issue | None
    if len(versions) == 1:
        issue = "missing" if len(group) < people else None
    elif len({span.fragments for span in spans}) > 1:
        issue = "boundary"
    else:
        issue = "label" if len({(span.kind, span.type.casefold()) for span in spans}) > 1 else "details"
    return Item(key, min(span.start for span in spans), versions, issue)


def _link_item(
    pair: tuple[str, str, bool],
    drawn: dict[str, list[Link]],
    positions: dict[str, int],
    meanings: MeaningTable,
    people: int,
) -> Item:
    versions: dict[str, Version] = {}
    relations = set()
    for annotator, links in drawn.items():
        claims = {_claim(link, meanings) for link in links}
        relations.add(frozenset(relation for _, relation in claims))
        signature = _digest(sorted(claims))
        if version := versions.get(signature):
            version.annotators.append(annotator)
            version.links = _with_details_of(version.links, links, meanings)
        else:
            versions[signature] = Version(signature, [annotator], links=links)
    issue: Issue | None
    if len(versions) == 1:
        issue = "missing" if len(drawn) < people else None
    else:
        issue = "direction" if len(relations) == 1 else "label"
    ends = tuple(sorted(pair[:2], key=positions.__getitem__))
    return Item(_digest(pair, sorted(versions)), positions[ends[0]], list(versions.values()), issue, ends)


def _claim(link: Link, meanings: MeaningTable) -> tuple[str, str]:
    """What a link says, whichever way round it was drawn and however it was spelt."""
    source, meaning, _ = meanings.forward(link)
    relation = link.label.casefold() if meaning is Meaning.NONE else meaning.value
    return "" if meaning in SYMMETRIC else source, relation


def _with_details_of(kept: list[Link], others: list[Link], meanings: MeaningTable) -> list[Link]:
    twins = {_claim(link, meanings): link for link in others if link.note or link.attributes}
    return [
        replace(link, note=_join_notes([link.note, twin.note]), attributes=twin.attributes | link.attributes)
        if (twin := twins.get(_claim(link, meanings)))
        else link
        for link in kept
    ]


def _join_notes(notes: list[str]) -> str:
    return "\n".join(dict.fromkeys(filter(None, notes)))
