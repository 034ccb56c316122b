"""Writes MAVEN-ERE."""

import json
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise
from typing import Any

from networkx.utils import UnionFind

from annotation.documents import Document, Span
from annotation.formats.maven_ere_reader import TEST_LAYOUT
from annotation.meanings import Meaning, MeaningTable
from annotation.text import TOKEN, sentence_starts

_TEMPORAL = ("BEFORE", "OVERLAP", "CONTAINS", "SIMULTANEOUS", "ENDS-ON", "BEGINS-ON")
_CAUSAL = ("CAUSE", "PRECONDITION")
_STANDARD = MeaningTable()
_LABELS = {
    Meaning.BEFORE: "BEFORE",
    Meaning.OVERLAP: "OVERLAP",
    Meaning.CONTAINS: "CONTAINS",
    Meaning.EQUAL: "SIMULTANEOUS",
    Meaning.CAUSES: "CAUSE",
    Meaning.CONDITIONS: "PRECONDITION",
}


class _Layout:
    """Sentences and tokens, cut so that every span is a run of whole tokens in one sentence."""

    def __init__(self, document: Document, spans: list[Span]) -> None:
        text = document.text
        starts = sentence_starts(document)
        inside = {s for span in spans for s in starts[bisect_right(starts, span.start) : bisect_left(starts, span.end)]}
        self.starts = [start for start in starts if start not in inside]
        edges = sorted({edge for span in spans for edge in (span.start, span.end)})
        self.sentences, self.tokens = [], []
        for start, end in pairwise([*self.starts, len(text)]):
            self.sentences.append(re.sub(r"[\r\n]", " ", text[start:end].strip()))
            cuts = [start, *edges[bisect_right(edges, start) : bisect_left(edges, end)], end]
            self.tokens.append([token for a, b in pairwise(cuts) for token in TOKEN.finditer(text, a, b)])

    def place(self, span: Span) -> dict[str, Any]:
        sentence = bisect_right(self.starts, span.start) - 1
        offset = [bisect_left(self.tokens[sentence], edge, key=re.Match.start) for edge in (span.start, span.end)]
        return {"sent_id": sentence, "offset": offset}


def write_record(document: Document, losses: Counter[str], meanings: MeaningTable, as_test: bool) -> str:
    """The test file's layout has flat mentions and no links. A document that came in it keeps it until it has links."""
    text = document.text
    as_test = as_test or (TEST_LAYOUT.items() <= document.metadata.items() and not document.links)
    events, times = (
        [span for span in spans if span.quote(text).strip()] for spans in (document.events, document.times)
    )
    _count_span_losses(document, events + times, losses)
    layout = _Layout(document, events + times)
    losses["white space between sentences"] += "\n".join(layout.sentences) != text

    coreferent = UnionFind(span.id for span in events)
    event_ids = {span.id for span in events}
    other_links = []
    losses["links, which the test layout lacks"] += len(document.links) * as_test
    for link in () if as_test else document.links:
        if meanings[link.label] is Meaning.SAME and {link.source, link.target} <= event_ids:
            coreferent.union(link.source, link.target)
        else:
            other_links.append(link)
    ends = {span.id: span.id if span.id.startswith("TIME_") else f"TIME_{span.id}" for span in times}
    chains: dict[str, dict[str, Any]] = {}
    chain_ids: set[str] = set()
    for span in events:
        if coreferent[span.id] not in chains:
            chain_id = str(span.attributes.get("chain", ""))
            chain_id = chain_id if chain_id and chain_id not in chain_ids else f"EVENT_{span.id}"
            chain_ids.add(chain_id)
            type_id = str(span.attributes.get("type_id", ""))
            chains[coreferent[span.id]] = {
                "id": chain_id,
                "type": str(span.attributes.get("type", span.type)),
                "type_id": int(type_id) if type_id.isdecimal() else 0,
                "mention": [],
            }
        chain = chains[coreferent[span.id]]
        chain["mention"].append({"id": span.id, "trigger_word": text[span.start : span.end], **layout.place(span)})
        ends[span.id] = chain["id"]

    relations: dict[str, dict[tuple[str, str], None]] = {name: {} for name in (*_TEMPORAL, *_CAUSAL, "SUBEVENT")}
    for link in other_links:
        source, meaning, target = meanings.forward(link)
        label = (
            link.label.upper()
            if link.label.upper() in relations and meaning is _STANDARD[link.label]
            else _LABELS.get(meaning)
        )
        if label is None or source not in ends or target not in ends or ends[source] == ends[target]:
            losses[f"{link.label} links that the format cannot hold"] += 1
            continue
        pair = ends[source], ends[target]
        losses["links that repeat another"] += pair in relations[label]
        losses[f"the label {link.label}, written as {label}"] += label != link.label.upper()
        losses["attributes and notes of links"] += len(link.attributes) + bool(link.note)
        relations[label][pair] = None

    record = {
        "id": document.name,
        "title": document.metadata.get("title", document.name),
        "tokens": [[token.group() for token in sentence] for sentence in layout.tokens],
        "sentences": layout.sentences,
        "events": list(chains.values()),
        "TIMEX": [
            {
                "id": ends[span.id],
                "mention": text[span.start : span.end],
                "type": str(span.attributes.get("type", span.type)),
                **layout.place(span),
            }
            for span in times
        ],
        "temporal_relations": {label: list(relations[label]) for label in _TEMPORAL},
        "causal_relations": {label: list(relations[label]) for label in _CAUSAL},
        "subevent_relations": list(relations["SUBEVENT"]),
    }
    if as_test:
        mentions = [
            {**mention, "type": chain["type"], "type_id": chain["type_id"]}
            for chain in chains.values()
            for mention in chain["mention"]
        ]
        record = {key: record[key] for key in ("id", "title", "tokens", "sentences", "TIMEX")} | {
            "event_mentions": mentions
        }
    return json.dumps(record, ensure_ascii=False)


def _count_span_losses(document: Document, written: list[Span], losses: Counter[str]) -> None:
    losses["spans that are neither events nor times"] += len(document.spans) - len(written)
    losses["document metadata"] += len(document.metadata.keys() - {"id", "title", "layout", *TEST_LAYOUT})
    losses["document ids, replaced by the name"] += document.metadata.get("id", document.name) != document.name
    for span in written:
        losses["gaps in discontinuous spans"] += len(span.fragments) > 1
        losses["attributes of spans"] += len(span.attributes.keys() - {"type", "type_id", "chain"})
        losses["arguments, references and notes"] += len(span.arguments) + len(span.references) + bool(span.note)
