"""Turns a comparison and the adjudicator's decisions into gold."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from annotation.adjudication.differences import Comparison, Item, Version
from annotation.edits import Annotations
from annotation.errors import InputError

REJECT = "reject"

# Maps an item's id to the id of the accepted version, or to REJECT.
Decisions = Mapping[str, str]
# A link is `dropped` with a rejected span, and needs no decision.
Status = Literal["pending", "accepted", "rejected", "dropped"]


def status_of(item: Item, decisions: Decisions) -> Status:
    if any(decisions.get(end) == REJECT for end in item.ends):
        return "dropped"
    if _chosen(item, decisions):
        return "accepted"
    return "rejected" if decisions.get(item.id) == REJECT else "pending"


def _chosen(item: Item, decisions: Decisions) -> Version | None:
    if item.issue is None:
        return item.versions[0]
    return next((version for version in item.versions if version.id == decisions.get(item.id)), None)


def merge(comparison: Comparison, decisions: Decisions) -> Annotations:
    """Everything agreed on or accepted. Links follow whichever version of a span was chosen."""
    decisions = {item.id: decisions[item.id] for item in comparison.differences if item.id in decisions}
    if pending := sum(status_of(item, decisions) == "pending" for item in comparison.differences):
        raise InputError(f"Differences still to decide: {pending}. Accept or reject each one first.")
    spans = [version.span for item in comparison.spans if (version := _chosen(item, decisions)) and version.span]
    ids = {span.id: f"T{number}" for number, span in enumerate(spans, start=1)}
    links = [
        link
        for item in comparison.links
        if (version := _chosen(item, decisions)) and status_of(item, decisions) == "accepted"
        for link in version.links
    ]
    return Annotations.of(
        (
            replace(
                span,
                id=ids[span.id],
                arguments=tuple(replace(a, target=ids[a.target]) for a in span.arguments if a.target in ids),
            )
            for span in spans
        ),
        (
            replace(link, id=f"R{number}", source=ids[link.source], target=ids[link.target])
            for number, link in enumerate(links, start=1)
        ),
    )
