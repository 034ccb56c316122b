"""Turns a comparison and the adjudicator's decisions into annotations, each with a record of where it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from annotation.adjudication.differences import Comparison, Item, Version
from annotation.documents import Fragments, Link, SpanKind
from annotation.edits import Annotations
from annotation.errors import RECORD_CONFIG, InputError

REJECT = "reject"
# Rejects what everyone agrees on. A plain rejection lapses once the annotators have come to agree.
OVERRULE = "overrule"


@dataclass(frozen=True)
class WrittenSpan:
    kind: SpanKind
    type: str
    fragments: Fragments


@dataclass(frozen=True)
class WrittenLink:
    label: str
    backwards: bool  # from the item's second end to its first


# The id of the accepted version, REJECT, OVERRULE, or the adjudicator's own answer.
Choice = str | WrittenSpan | WrittenLink
Decisions = Mapping[str, Choice]  # by item
# A link is `dropped` with a rejected span, and needs no decision.
Status = Literal["pending", "accepted", "rejected", "dropped"]


@dataclass(frozen=True)
class Source:
    __pydantic_config__ = RECORD_CONFIG

    how: Literal["agreed", "majority", "accepted", "written", "edited", "uploaded"]
    annotators: list[str] = field(default_factory=list)  # who had it
    by: str = ""  # who decided, edited or uploaded it
    suggested: bool = False


@dataclass
class Merged:
    annotations: Annotations
    span_sources: dict[str, Source]
    link_sources: dict[str, Source]


def by_majority(comparison: Comparison) -> dict[str, str]:
    """The differences on which more than half of the people have one version, or none.

    Someone who did not mark both ends of a link could not have drawn it, and so is not counted against it.
    """
    marked_by = {item.id: item.holders for item in comparison.spans}
    votes: dict[str, str] = {}
    for item in comparison.differences:
        against = set(comparison.annotators).intersection(*(marked_by[end] for end in item.ends)) - item.holders
        for choice, voters in (*((v.id, len(v.annotators)) for v in item.versions), (REJECT, len(against))):
            if 2 * voters > len(comparison.annotators):
                votes[item.id] = choice
    return votes


def in_force(comparison: Comparison, decisions: Decisions) -> dict[str, Choice]:
    return {
        item.id: REJECT if choice == OVERRULE else choice
        for item in comparison.spans + comparison.links
        if (choice := decisions.get(item.id)) and (item.issue or choice == OVERRULE or not isinstance(choice, str))
    }


def status_of(item: Item, decisions: Decisions) -> Status:
    if any(decisions.get(end) == REJECT for end in item.ends):
        return "dropped"
    if decisions.get(item.id) == REJECT:
        return "rejected"
    return "accepted" if _chosen(item, decisions) else "pending"


def _chosen(item: Item, decisions: Decisions) -> Version | None:
    choice, span = decisions.get(item.id), item.versions[0].span
    if isinstance(choice, WrittenSpan) and span:
        return Version("", [], span=replace(span, **vars(choice), trigger=""))
    if isinstance(choice, WrittenLink) and item.ends:
        source, target = reversed(item.ends) if choice.backwards else item.ends
        return Version("", [], links=[Link("", choice.label, source, target)])
    return next((version for version in item.versions if version.id == choice or item.issue is None), None)


def merge(
    comparison: Comparison,
    decisions: Decisions,
    votes: Decisions | None = None,
    authors: Mapping[str, str] | None = None,
) -> Merged:
    """Everything agreed on or accepted. Links follow whichever version of a span was chosen.

    A decision overrules a vote. Spans have the ids of their items.
    """
    items, decisions = comparison.spans + comparison.links, in_force(comparison, decisions)
    final = {**(votes or {}), **decisions}
    if pending := sum(status_of(item, final) == "pending" for item in items):
        raise InputError(f"Differences still to decide: {pending}. Accept or reject each one first.")
    merged = Merged(Annotations(), {}, {})
    for item in items:
        version = _chosen(item, final)
        if version is None or status_of(item, final) != "accepted":
            continue
        if item.id in decisions:
            source = Source(
                "accepted" if version.id else "written", version.annotators, (authors or {}).get(item.id, "")
            )
        else:
            source = Source("majority" if item.issue else "agreed", version.annotators)
        source = replace(source, suggested=version.suggested)
        if version.span:
            merged.annotations.spans[item.id], merged.span_sources[item.id] = version.span, source
        for number, link in enumerate(version.links):
            key = f"{item.id}{number or ''}"
            merged.annotations.links[key], merged.link_sources[key] = replace(link, id=key), source
    merged.annotations = merged.annotations.without_loose_ends()
    return merged


def carry_decisions(old: Comparison, new: Comparison, decisions: Decisions) -> dict[str, tuple[str, Choice]]:
    """For the same annotations under other type names or meanings: each old item's new id and choice."""
    carried: dict[str, tuple[str, Choice]] = {}
    for member, (item, version) in old.members.items():
        if item in decisions and member in new.members:
            choice, (new_item, new_version) = decisions[item], new.members[member]
            if choice == version:
                carried[item] = new_item, new_version
            elif choice in (REJECT, OVERRULE) or not isinstance(choice, str):
                carried[item] = new_item, choice
    return carried
