"""Writes brat standoff."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import count

from annotation.documents import Document, Link, Span
from annotation.formats.brat_reader import kind_of_type
from annotation.formats.numbering import conforming_ids
from annotation.formats.sources import unify_line_ends


def write(document: Document, framed_types: Container[str], losses: Counter[str]) -> str:
    """The `.ann` file for the document's text. brat wants all events of a type to have an E line, or none."""
    spans = [span for span in document.spans if span.quote(document.text).strip("\r\n ")]
    losses["spans that hold only white space, with their links"] += len(document.spans) - len(spans)
    framed = conforming_ids([span.id for span in spans if span.kind == "event" and span.type in framed_types], "E")
    text_bounds = _text_bound_ids(spans)
    ids = text_bounds | framed
    links = [link for link in document.links if link.source in ids and link.target in ids]
    link_ids = conforming_ids([link.id for link in links], "R")

    lines: dict[str, str] = {}
    for span in spans:
        text_bound = text_bounds[span.id]
        span_type = written_type(span, losses)
        lines.setdefault(text_bound, f"{span_type} {_offsets_and_quote(span, document.text)}")
        if span.id in framed:
            roles = (f" {role}:{ids[target]}" for role, target in numbered_roles(span, losses) if target in ids)
            lines[ids[span.id]] = f"{span_type}:{text_bound}{''.join(roles)}"
        else:
            losses["arguments of spans that are not events"] += len(span.arguments)
    for link in links:
        lines[link_ids[link.id]] = f"{written_name(link.label, losses)} Arg1:{ids[link.source]} Arg2:{ids[link.target]}"

    numbers = {prefix: count(1) for prefix in "AN#"}
    owners: list[tuple[str, Span | Link]] = [(ids[span.id], span) for span in spans]
    for owner_id, owner in owners + [(link_ids[link.id], link) for link in links]:
        for prefix, line in _details(owner_id, owner, losses):
            lines[f"{prefix}{next(numbers[prefix])}"] = line
    losses["document metadata"] += len(document.metadata)
    return "".join(f"{line_id}\t{line}\n" for line_id, line in lines.items())


def _text_bound_ids(spans: list[Span]) -> dict[str, str]:
    """The id of each span's T line. Events on one mention share a line."""
    keys = {span.id: _mention_key(span) for span in spans}
    wanted: dict[tuple, str] = {}
    taken: set[str] = set()
    for key in dict.fromkeys(keys.values()):
        wanted[key] = f"repeat {len(wanted)}" if key[0] in taken else key[0]
        taken.add(wanted[key])
    ids = conforming_ids(list(wanted.values()), "T")
    return {span_id: ids[wanted[key]] for span_id, key in keys.items()}


def _mention_key(span: Span) -> tuple:
    shared = span.trigger and span.kind == "event"
    return (span.trigger, span.fragments) if shared else (span.id,)


def needs_event_line(span: Span) -> bool:
    plain = kind_of_type(span.type) == "event" and not span.arguments and not span.trigger
    return span.kind == "event" and not plain


def numbered_roles(span: Span, losses: Counter[str]) -> Iterator[tuple[str, str]]:
    used: Counter[str] = Counter()
    for argument in span.arguments:
        used[role := written_name(argument.role, losses)] += 1
        losses["roles that repeat, written with a number"] += used[role] > 1
        yield f"{role}{used[role] if used[role] > 1 else ''}", argument.target


def written_type(span: Span, losses: Counter[str]) -> str:
    if span.kind == "time" and kind_of_type(span.type) != "time":
        losses["types of times, written as Timex"] += 1
        return "Timex"
    return written_name(span.type, losses)


def written_name(name: str, losses: Counter[str]) -> str:
    written = re.sub(r"[\s:|,]|^[!#<\[]", "_", name) or "_"
    losses["spaces and signs that brat reserves in names, written as _"] += written != name
    return written


def _offsets_and_quote(span: Span, text: str) -> str:
    line = re.compile(r"[^\r\n]+")
    pieces = [piece for start, end in span.fragments for piece in line.finditer(text, start, end)]
    offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
    return f"{offsets}\t{' '.join(piece.group() for piece in pieces)}"


def _details(owner_id: str, owner: Span | Link, losses: Counter[str]) -> Iterator[tuple[str, str]]:
    for name, value in owner.attributes.items():
        if value is True:
            yield "A", f"{written_name(name, losses)} {owner_id}"
        elif value and re.fullmatch(r"\S+", value):
            yield "A", f"{written_name(name, losses)} {owner_id} {value}"
        else:
            losses["attributes whose value is empty or holds spaces"] += 1
    for reference in owner.references if isinstance(owner, Span) else ():
        label = " ".join(reference.label.split())
        yield "N", f"{written_name(reference.type, losses)} {owner_id} {'_'.join(reference.target.split())}\t{label}"
    for line in unify_line_ends(owner.note).split("\n") if owner.note else ():
        yield "#", f"AnnotatorNotes {owner_id}\t{line}"
