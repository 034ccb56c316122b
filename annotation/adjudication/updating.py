"""Brings a new merge into gold, which may hold an earlier merge, direct edits, and the links of later stages."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from annotation.adjudication.merging import Merged
from annotation.documents import Link
from annotation.edits import Annotations, Item
from annotation.matching import match_spans
from annotation.meanings import MeaningTable
from annotation.stages import Layer, StageKind, only


def update_gold(
    gold: Annotations, earlier: Annotations | None, merged: Merged, kind: StageKind, meanings: MeaningTable
) -> tuple[Annotations, Merged]:
    """The new gold, and the stage's part of the merge under gold's ids, to pass as `earlier` next time.

    Only what differs from the earlier merge changes, so direct edits stay. With no earlier merge, the stage's layers
    are replaced. A span keeps the id of the one that it succeeds, so that links follow it.
    """
    if earlier is None:
        earlier = only(gold, kind.layers, meanings)
    new = merged.annotations
    span_ids = _span_ids(new, earlier, gold) if Layer.SPANS in kind.layers else {}
    spans = {
        key: replace(span, id=key, arguments=tuple(replace(a, target=span_ids[a.target]) for a in span.arguments))
        for span, key in ((new.spans[old], key) for old, key in span_ids.items())
    }
    moved = [
        replace(link, source=span_ids.get(link.source, link.source), target=span_ids.get(link.target, link.target))
        for link in new.links.values()
    ]
    link_ids = _link_ids(moved, earlier, gold)
    links = {link_ids[link.id]: replace(link, id=link_ids[link.id]) for link in moved}
    updated = Annotations(_three_way(gold.spans, earlier.spans, spans), _three_way(gold.links, earlier.links, links))
    return updated.without_loose_ends(), Merged(
        Annotations(spans, links),
        {key: merged.span_sources[old] for old, key in span_ids.items()},
        {key: merged.link_sources[old] for old, key in link_ids.items()},
    )


def _three_way(gold: dict[str, Item], earlier: dict[str, Item], new: dict[str, Item]) -> dict[str, Item]:
    kept = {key: item for key, item in gold.items() if key in new or key not in earlier}
    return kept | {key: item for key, item in new.items() if earlier.get(key) != item}


def _span_ids(new: Annotations, earlier: Annotations, gold: Annotations) -> dict[str, str]:
    added_directly = [span for key, span in gold.spans.items() if key not in earlier.spans]
    ids: dict[str, str] = {}
    for known, exact in ((earlier.spans.values(), True), (added_directly, True), (earlier.spans.values(), False)):
        taken = set(ids.values())
        rest = (span for key, span in new.spans.items() if key not in ids)
        ids |= {a.id: b.id for a, b in match_spans(rest, (span for span in known if span.id not in taken), exact)}
    return _with_new_ids(ids, new.spans, "T", {*earlier.spans, *gold.spans})


def _link_ids(new: list[Link], earlier: Annotations, gold: Annotations) -> dict[str, str]:
    known = defaultdict(list)
    for link in (gold.links | earlier.links).values():
        known[link.source, link.label, link.target].append(link.id)
    ids = {link.id: free.pop() for link in new if (free := known[link.source, link.label, link.target])}
    return _with_new_ids(ids, [link.id for link in new], "R", {*earlier.links, *gold.links})


def _with_new_ids(ids: dict[str, str], keys: Iterable[str], prefix: str, used: set[str]) -> dict[str, str]:
    """New ids come from the content, so that a later span never takes over the links of one that was removed."""
    return {key: ids.get(key) or _unused(f"{prefix}-{key}", used) for key in keys}


def _unused(key: str, used: set[str]) -> str:
    while key in used:
        key += "x"
    return key
