"""Reads TimeML. The text includes the header, because links point at the creation time there."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from lxml import etree

from annotation.documents import Argument, Document, Link, Span
from annotation.formats.sources import Findings, SourceFile, UnreadableFile, assemble
from annotation.formats.timeml_markup import FACT_VALUE, METADATA_KEY, SUBORDINATING, Markup, Wrapper
from annotation.meanings import CAUSAL, MeaningTable

Element = etree._Element

_SOURCES = ("eventInstanceID", "timeID", "eventID")
_TARGETS = ("relatedToEventInstance", "relatedToTime", "relatedToEvent")
_MARKS = ("EVENT", "TIMEX3")
_READ = (*_MARKS, "MAKEINSTANCE", "TLINK", "CLINK", *SUBORDINATING, FACT_VALUE)


def read(file: SourceFile, findings: Findings) -> Document:
    root = _parse(file)
    text, placed = _text_and_places(root)
    spans, aliases = _spans(root, [place for place in placed if _tag(place[0]) in _MARKS], findings)
    wrapping = [(e, start, end) for e, start, end in placed if start < end and _tag(e) not in _READ and e is not root]
    kept = {root, *(element for element, _, _ in wrapping)}
    unread = Counter(_tag(element) for element in root.iter() if _tag(element) not in _READ and element not in kept)
    for tag, number in sorted(unread.items()):
        findings.notice(f"{number} empty {tag} elements are left out.")
    markup = Markup(
        wrappers=[
            Wrapper(tag=str(e.tag), attributes=_attributes(e), start=start, end=end) for e, start, end in wrapping
        ],
        instances=dict(sorted((span, instance) for instance, span in aliases.items() if instance != span)),
    )
    blank = Document(file.name.stem, text, metadata={METADATA_KEY: markup.model_dump_json()})
    return assemble(
        blank, _with_subordination(spans, root, aliases, findings), _links(root, aliases, findings), findings
    )


def _with_subordination(
    spans: list[tuple[int | None, Span]], root: Element, aliases: dict[str, str], findings: Findings
) -> list[tuple[int | None, Span]]:
    at = {span.id: index for index, (_, span) in enumerate(spans)}
    for element in (element for element in root.iter() if _tag(element) in (*SUBORDINATING, FACT_VALUE)):
        tag, attributes = _tag(element), _attributes(element)
        names = ["eiid"] if tag == FACT_VALUE else ["eventInstanceID", SUBORDINATING[tag]]
        ends = [aliases.get(attributes.get(name, ""), attributes.get(name, "")) for name in names]
        if not all(end in at for end in ends):
            findings.notice(f"A {tag} on line {_line(element)} points to no event here, and is left out.")
            continue
        line, span = spans[at[ends[0]]]
        if tag == FACT_VALUE:
            span = replace(span, attributes=span.attributes | {FACT_VALUE: attributes.get("value", "")})
        else:
            span = replace(
                span, arguments=(*span.arguments, Argument(f"{tag}-{attributes.get('relType', '')}", ends[1]))
            )
            if attributes.keys() - {*names, "relType", "lid"}:
                findings.notice(f"{tag} elements keep their type and ends, but not their signals or syntax.")
        spans[at[ends[0]]] = line, span
    return spans


def _parse(file: SourceFile) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(file.read_bytes(), parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableFile(f"Not well-formed XML: {error.msg}.", error.lineno) from error
    for entity in root.iter(etree.Entity):
        raise UnreadableFile(f"The XML entity {entity.text} is not loaded. Write out its text.", _line(entity))
    if _tag(root) != "TIMEML" and not any(_tag(element) in _READ for element in root.iter()):
        raise UnreadableFile(f"This XML is not TimeML: its root is <{root.tag}>.", _line(root))
    return root


def _tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].upper()


def _line(element: Element) -> int | None:
    return element.sourceline  # type: ignore[return-value]


def _attributes(element: Element) -> dict[str, str]:
    return {str(name): str(value).strip() for name, value in element.attrib.items()}


def _text_and_places(root: Element) -> tuple[str, list[tuple[Element, int, int]]]:
    """All character data, less the root's own white space at either end; and where each element lies."""
    pieces: list[str] = []
    marks: list[tuple[Element, int, int]] = []
    length = content_end = 0

    def add(piece: str | None, in_root: bool) -> None:
        nonlocal length, content_end
        piece = (piece or "").lstrip() if in_root and not length else piece or ""
        pieces.append(piece)
        if content := piece.rstrip() if in_root else piece:
            content_end = length + len(content)
        length += len(piece)

    def walk(element: Element) -> None:
        index = len(marks)
        marks.append((element, length, length))
        add(element.text, element is root)
        for child in element:
            walk(child)
            add(child.tail, element is root)
        marks[index] = element, marks[index][1], length

    walk(root)
    return "".join(pieces)[:content_end], marks


def _spans(
    root: Element, marks: list[tuple[Element, int, int]], findings: Findings
) -> tuple[list[tuple[int | None, Span]], dict[str, str]]:
    """A span for each time and each event instance, and the span that each instance id stands for."""
    instances: dict[str, list[Element]] = {}
    for element in root.iter():
        if _tag(element) == "MAKEINSTANCE":
            instances.setdefault(_attributes(element).get("eventID", ""), []).append(element)
    spans: list[tuple[int | None, Span]] = []
    aliases = {}
    for element, start, end in marks:
        attributes = _attributes(element)
        is_event = _tag(element) == "EVENT"
        span_id = attributes.pop("eid" if is_event else "tid", f"at-{start}")
        aliases[attributes.pop("eiid", span_id)] = span_id
        span = Span(span_id, "event" if is_event else "time", "Event" if is_event else "TIMEX3", ((start, end),))
        made = [_attributes(instance) for instance in instances.pop(span_id, [])] if is_event else []
        for index, instance in enumerate(made or [{}]):
            instance.pop("eventID", None)
            instance_id = instance.pop("eiid", span_id)
            aliases[instance_id] = instance_id if index else span_id
            trigger = span_id if len(made) > 1 else ""
            described = replace(span, id=aliases[instance_id], attributes={**attributes, **instance}, trigger=trigger)
            spans.append((_line(element), described))
    for event_id, orphans in instances.items():
        findings.problem(f"A MAKEINSTANCE points to {event_id!r}, which is not an event here.", _line(orphans[0]))
    return spans, aliases


def _links(root: Element, aliases: dict[str, str], findings: Findings) -> Iterator[tuple[int | None, Link]]:
    elements = [element for element in root.iter() if _tag(element) in ("TLINK", "CLINK")]
    given, used = {element.get("lid") for element in elements}, set()
    free_ids = (f"l{number}" for number in count(1) if f"l{number}" not in given)
    meanings = MeaningTable()
    for element in elements:
        attributes = _attributes(element)
        link_id = attributes.pop("lid", "")
        link_id = link_id if link_id and link_id not in used else next(free_ids)
        used.add(link_id)
        source, target = (
            next((attributes.pop(name) for name in names if attributes.get(name)), "") for names in (_SOURCES, _TARGETS)
        )
        if _tag(element) == "CLINK" and meanings[attributes.get("relType", "")] not in CAUSAL:
            label = "CLINK"
        else:
            label = attributes.pop("relType", "")
        if not (source and target and label):
            findings.problem(f"Link {link_id} lacks {'one of its ends' if label else 'a relType'}.", _line(element))
            continue
        ends = aliases.get(source, source), aliases.get(target, target)
        yield _line(element), Link(link_id, label, *ends, attributes=dict(attributes))
