"""Writes TimeML."""

import re
from collections import Counter

from lxml import etree

from annotation.documents import Document, Link, Span, in_text_order
from annotation.formats.numbering import conforming_ids
from annotation.meanings import CAUSAL, Meaning, MeaningTable

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ATTRIBUTE_NAME = re.compile(r"(?!xml)[A-Za-z_][A-Za-z0-9_.-]*")
_RESERVED = frozenset(
    {
        "eid",
        "eiid",
        "tid",
        "lid",
        "eventID",
        "eventInstanceID",
        "timeID",
        "relatedToEventInstance",
        "relatedToTime",
    }
)
_INSTANCE_ATTRIBUTES = frozenset({"tense", "aspect", "polarity", "pos", "modality", "cardinality", "signalID"})
_REL_TYPES = {
    "contains": "INCLUDES",
    "subevent": "INCLUDES",
    "equal": "SIMULTANEOUS",
    "coreference": "IDENTITY",
    "overlaps": "OVERLAP",
}


def write(document: Document, losses: Counter[str]) -> str:
    text, replaced = _NOT_IN_XML.subn(" ", document.text)
    losses["control characters, written as spaces"] += replaced
    losses["document metadata"] += len(document.metadata)
    mentions = _inline_mentions(document, losses)
    events = [instances for instances in mentions if instances[0].kind == "event"]
    event_ids = conforming_ids([instances[0].id for instances in events], "e")
    instance_ids = conforming_ids([span.id for instances in events for span in instances], "ei")
    time_ids = conforming_ids([spans[0].id for spans in mentions if spans[0].kind == "time"], "t")

    root = etree.Element("TimeML")
    root.text = "\n"
    body = _add_line(root, "TEXT", {})
    starts = [spans[0].start for spans in mentions] + [len(text)]
    body.text = text[: starts[0]]
    for spans, next_start in zip(mentions, starts[1:], strict=True):
        first = spans[0]
        attributes = [_attributes(span, losses) for span in spans]
        if first.kind == "time":
            mark = etree.SubElement(body, "TIMEX3", {"tid": time_ids[first.id], **attributes[0]})
        else:
            shared = {
                name: value
                for name, value in attributes[0].items()
                if name not in _INSTANCE_ATTRIBUTES and all(other.get(name) == value for other in attributes)
            }
            mark = etree.SubElement(body, "EVENT", {"eid": event_ids[first.id], **shared})
            for span, own in zip(spans, attributes, strict=True):
                ids = {"eiid": instance_ids[span.id], "eventID": event_ids[first.id]}
                _add_line(root, "MAKEINSTANCE", ids | {name: own[name] for name in own if name not in shared})
        mark.text, mark.tail = text[first.start : first.end], text[first.end : next_start]

    _add_links(root, document, instance_ids, time_ids, losses)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(root, encoding="unicode")}\n'


def _inline_mentions(document: Document, losses: Counter[str]) -> list[list[Span]]:
    """The spans that inline markup can hold, with the instances of one event grouped."""
    mentions: list[list[Span]] = []
    for span in in_text_order(document.spans):
        previous = mentions[-1][0] if mentions else None
        if span.kind == "other":
            losses["spans that are neither events nor times"] += 1
            continue
        if previous and previous.fragments == span.fragments and previous.kind == span.kind == "event":
            mentions[-1].append(span)
        elif previous and span.start < previous.end:
            losses["spans that overlap an earlier one"] += 1
            continue
        else:
            mentions.append([span])
        losses["gaps in discontinuous spans"] += len(span.fragments) > 1
        losses["span types"] += span.type.casefold() not in ("event", "time", "timex", "timex3")
        losses["arguments and references"] += len(span.arguments) + len(span.references)
    return mentions


def _add_links(
    root: etree._Element,
    document: Document,
    instance_ids: dict[str, str],
    time_ids: dict[str, str],
    losses: Counter[str],
) -> None:
    meanings = MeaningTable()
    link_ids = conforming_ids([link.id for link in document.links], "l")

    def end(span_id: str, event_name: str, time_name: str) -> dict[str, str]:
        if span_id in instance_ids:
            return {event_name: instance_ids[span_id]}
        return {time_name: time_ids[span_id]} if span_id in time_ids else {}

    for link in document.links:
        source = end(link.source, "eventInstanceID", "timeID")
        target = end(link.target, "relatedToEventInstance", "relatedToTime")
        if not (source and target):
            losses["links to spans that were left out"] += 1
            continue
        meaning = meanings[link.label]
        standard = _REL_TYPES.get(link.label.casefold(), link.label.upper())
        rel_type = _NOT_IN_XML.sub(" ", link.label if meaning is Meaning.NONE else standard)
        losses[f"the label {link.label}, written as {rel_type}"] += rel_type.casefold() != link.label.casefold()
        attributes = {"lid": link_ids[link.id], **source, **target, **_attributes(link, losses)}
        if rel_type != "CLINK":
            attributes["relType"] = rel_type
        _add_line(root, "CLINK" if meaning in CAUSAL else "TLINK", attributes)


def _add_line(root: etree._Element, tag: str, attributes: dict[str, str]) -> etree._Element:
    element = etree.SubElement(root, tag, attributes)
    element.tail = "\n"
    return element


def _attributes(owner: Span | Link, losses: Counter[str]) -> dict[str, str]:
    written = {
        name: _NOT_IN_XML.sub(" ", value) if isinstance(value, str) else str(value).lower()
        for name, value in owner.attributes.items()
        if _ATTRIBUTE_NAME.fullmatch(name) and name not in _RESERVED
    }
    losses["attributes whose names TimeML cannot hold"] += len(owner.attributes) - len(written)
    losses["notes"] += bool(owner.note)
    return written
