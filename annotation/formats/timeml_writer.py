"""Writes TimeML."""

import re
from collections import Counter
from collections.abc import Iterator

from lxml import etree

from annotation.documents import Document, Link, Span, in_text_order
from annotation.formats.numbering import conforming_ids
from annotation.formats.timeml_markup import FACT_VALUE, METADATA_KEY, SUBORDINATING, Markup, Wrapper
from annotation.meanings import CAUSAL, STANDARD_LABELS, Meaning, MeaningTable

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NAME = re.compile(r"(?!xml)[A-Za-z_][A-Za-z0-9_.-]*")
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
_INSTANCE_ATTRIBUTES = frozenset(
    {"tense", "aspect", "polarity", "pos", "modality", "cardinality", "signalID", FACT_VALUE}
)
_STANDARD = MeaningTable()
_REL_TYPES = {
    "contains": "INCLUDES",
    "subevent": "INCLUDES",
    "equal": "SIMULTANEOUS",
    "coreference": "IDENTITY",
    "overlaps": "OVERLAP",
}


def write(document: Document, meanings: MeaningTable, losses: Counter[str]) -> str:
    text, replaced = _NOT_IN_XML.subn(" ", document.text)
    losses["control characters, written as spaces"] += replaced
    losses["document metadata"] += len(document.metadata.keys() - {METADATA_KEY})
    markup, mentions = Markup.of(document), _inline_mentions(document, losses)
    # Real files break the standard's rule for ids, and what refers to them expects theirs back.
    own = r"[a-z]*[0-9]+" if METADATA_KEY in document.metadata else ""
    events = [instances for instances in mentions if instances[0].kind == "event"]
    event_ids = conforming_ids([instances[0].id for instances in events], "e", own)
    wanted = {span.id: markup.instances.get(span.id, span.id) for instances in events for span in instances}
    wanted = wanted if len(set(wanted.values())) == len(wanted) else {key: key for key in wanted}
    conforming = conforming_ids(list(wanted.values()), "ei", own)
    instance_ids = {key: conforming[instance] for key, instance in wanted.items()}
    time_ids = conforming_ids([spans[0].id for spans in mentions if spans[0].kind == "time"], "t", own)

    marks, lines = [], list[tuple[str, dict[str, str]]]()
    for spans in mentions:
        first = spans[0]
        attributes = [_attributes(span, losses) for span in spans]
        if first.kind == "time":
            tag, shared = "TIMEX3", {"tid": time_ids[first.id], **attributes[0]}
        else:
            common = (item for item in attributes[0].items() if all(item in other.items() for other in attributes))
            tag, shared = (
                "EVENT",
                {"eid": event_ids[first.id]} | {k: v for k, v in common if k not in _INSTANCE_ATTRIBUTES},
            )
            for span, its in zip(spans, attributes, strict=True):
                lines += _instance_lines(
                    span, event_ids[first.id], {k: its[k] for k in its if k not in shared}, instance_ids, losses
                )
        marks.append(Wrapper(tag=tag, attributes=shared, start=first.start, end=first.end))

    root = _inline(text, markup.wrappers, marks, losses)
    link_ids = conforming_ids(
        [*(link.id for link in document.links), *(f"line {n}" for n in range(len(lines)))], "l", own
    )
    for number, (tag, fields) in enumerate(lines):
        _add_line(root, tag, ({"lid": link_ids[f"line {number}"]} if tag in SUBORDINATING else {}) | fields)
    _add_links(root, document, instance_ids, time_ids, link_ids, meanings, losses)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(root, encoding="unicode")}\n'


def _instance_lines(
    span: Span, event_id: str, attributes: dict[str, str], instance_ids: dict[str, str], losses: Counter[str]
) -> Iterator[tuple[str, dict[str, str]]]:
    own, fact = instance_ids[span.id], attributes.pop(FACT_VALUE, None)
    yield "MAKEINSTANCE", {"eiid": own, "eventID": event_id} | attributes
    if fact is not None:
        yield FACT_VALUE, {"eiid": own, "value": fact}
    for argument in span.arguments:
        tag, _, rel_type = _NOT_IN_XML.sub(" ", argument.role).partition("-")
        if tag in SUBORDINATING and argument.target in instance_ids:
            yield tag, {"relType": rel_type, "eventInstanceID": own, SUBORDINATING[tag]: instance_ids[argument.target]}
        else:
            losses["arguments and references"] += 1


def _inline(text: str, wrappers: list[Wrapper], marks: list[Wrapper], losses: Counter[str]) -> etree._Element:
    """The text, inside the elements that its file had. Any that a span now crosses gives way."""
    inside = {offset for mark in marks for offset in range(mark.start + 1, mark.end)}
    sound = (
        w for w in wrappers if 0 <= w.start < w.end <= len(text) and all(map(_NAME.fullmatch, (w.tag, *w.attributes)))
    )
    kept = [wrapper for wrapper in sound if wrapper.start not in inside and wrapper.end not in inside]
    losses["elements of the original file that a span crosses"] += len(wrappers) - len(kept)
    elements = sorted(
        [*(kept or [Wrapper(tag="TEXT", attributes={}, start=0, end=len(text))]), *marks],
        key=lambda e: (e.start, -e.end),
    )
    builder, position = etree.TreeBuilder(), 0
    open_elements = [Wrapper(tag="TimeML", attributes={}, start=0, end=len(text))]
    builder.start("TimeML", {})
    builder.data("\n")
    for element in [*elements, None]:
        while len(open_elements) > 1 and (element is None or open_elements[-1].end <= element.start):
            closed = open_elements.pop()
            builder.data(text[position : (position := max(position, closed.end))])
            builder.end(closed.tag)
        builder.data(text[position : (position := max(position, element.start) if element else len(text))])
        if element:
            builder.start(
                element.tag, {name: _NOT_IN_XML.sub(" ", value) for name, value in element.attributes.items()}
            )
            open_elements.append(element)
    builder.data("\n")
    builder.end("TimeML")
    return builder.close()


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
        losses["arguments and references"] += len(span.arguments) * (span.kind != "event") + len(span.references)
    return mentions


def _add_links(
    root: etree._Element,
    document: Document,
    instance_ids: dict[str, str],
    time_ids: dict[str, str],
    link_ids: dict[str, str],
    meanings: MeaningTable,
    losses: Counter[str],
) -> None:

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
        # A label of the project's own is written as the usual one for its meaning.
        usual = link.label if meaning is _STANDARD[link.label] else STANDARD_LABELS[meaning][0]
        standard = _REL_TYPES.get(usual.casefold(), usual.upper())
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
        if _NAME.fullmatch(name) and name not in _RESERVED
    }
    losses["attributes whose names TimeML cannot hold"] += len(owner.attributes) - len(written)
    losses["notes"] += bool(owner.note)
    return written
