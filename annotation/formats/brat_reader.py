"""Reads brat standoff. A text without an `.ann` file is a document with no annotations."""

import re
from dataclasses import dataclass, field, replace
from itertools import combinations, count, pairwise

from annotation.documents import (
    Argument,
    Document,
    Fragments,
    Link,
    Reference,
    Span,
    SpanKind,
)
from annotation.formats.offsets import fit_quotes
from annotation.formats.sources import (
    MAX_DOCUMENT_CHARACTERS,
    Findings,
    SourceFile,
    assemble,
    check_text,
    unify_line_ends,
)
from annotation.meanings import IDENTIFYING, MeaningTable

TIME_TYPES = frozenset({"timex", "timex3", "time", "date"})
MAX_SET_MEMBERS = 500

_OFFSETS = r"\d{1,12} +\d{1,12}"
_LINE_FORMS = {
    "T": (rf"(\S+)\s+(\S+) +({_OFFSETS}(?: *; *{_OFFSETS})*)(?:[\t ](.*))?", "T1<tab>Event 4 8<tab>paid"),
    "E": (r"(\S+)\s+(\S+):(\S+)((?:\s+[^\s:]+:\S+)*)\s*", "E1<tab>Pay:T1 Agent:T3"),
    "R": (r"(\S+)\s+(\S+) +([^\s:]+):(\S+) +([^\s:]+):(\S+)\s*(?:\t.*)?", "R1<tab>Before Arg1:T1 Arg2:T2"),
    "*": (r"(\S+)\s+(\S+)((?: +\S+){2,})\s*", "*<tab>Equal T1 T2"),
    "A": (r"(\S+)\s+(\S+) +(\S+)(?: +(\S+))?\s*", "A1<tab>Negated E1"),
    "M": (r"(\S+)\s+(\S+) +(\S+)(?: +(\S+))?\s*", "M1<tab>Negated E1"),
    "N": (r"(\S+)\s+(\S+) +(\S+) +(\S+)(?:[\t ](.*))?", "N1<tab>Reference T1 Wikidata:Q5<tab>name"),
    "#": (r"(\S+)\s+(\S+) +(\S+)(?:[\t ](.*))?", "#1<tab>AnnotatorNotes T1<tab>text"),
}

Line = tuple[int, tuple[str, ...]]


@dataclass
class _Items:
    """The spans and links read so far, each with its line."""

    spans: dict[str, tuple[int, Span]] = field(default_factory=dict)
    links: dict[str, tuple[int, Link]] = field(default_factory=dict)
    event_on_trigger: dict[str, str] = field(default_factory=dict)

    def resolve(self, item_id: str) -> str:
        return self.event_on_trigger.get(item_id, item_id)


def kind_of_type(span_type: str) -> SpanKind:
    name = span_type.casefold()
    return "event" if name == "event" else "time" if name in TIME_TYPES else "other"


def read(text_file: SourceFile, standoff: SourceFile | None, findings: Findings) -> Document:
    stored_text = text_file.read_text(limit=5 * MAX_DOCUMENT_CHARACTERS)
    blank = Document(text_file.name.stem, unify_line_ends(stored_text))
    check_text(blank.text)
    if standoff is None:
        return blank
    lines = _parse_lines(standoff, findings)
    text, spans = _read_spans(lines["T"], stored_text, findings)
    items = _Items(spans)
    _add_events(items, lines["E"], findings)
    _add_links(items, lines["R"], lines["*"], findings)
    for kind in "AMN#":
        for number, fields in lines[kind]:
            _attach(items, number, fields, findings)
    return assemble(replace(blank, text=text), items.spans.values(), items.links.values(), findings)


def _parse_lines(standoff: SourceFile, findings: Findings) -> dict[str, list[Line]]:
    lines: dict[str, list[Line]] = {kind: [] for kind in _LINE_FORMS}
    ids = set()
    for number, line in standoff.numbered_lines():
        line = line.lstrip()
        if line[0] not in _LINE_FORMS:
            findings.problem(f"{line[:40]!r} is not a brat line: those start with T, E, R, A, M, N, * or #.", number)
            continue
        pattern, example = _LINE_FORMS[line[0]]
        match = re.fullmatch(pattern, line)
        if match is None:
            findings.problem(f"Cannot read {line[:60]!r}. Such a line looks like {example}", number)
        elif match[1] in ids and line[0] in "TER":
            findings.problem(f"The id {match[1]} is used twice; the second use is left out.", number)
        else:
            ids.add(match[1])
            lines[line[0]].append((number, match.groups(default="")))
    return lines


def _read_spans(lines: list[Line], stored_text: str, findings: Findings) -> tuple[str, dict[str, tuple[int, Span]]]:
    quoted = [([_pair(offsets) for offsets in fields[2].split(";")], fields[3]) for _, fields in lines]
    fit, spans = fit_quotes(stored_text, quoted), {}
    if fit.repair:
        findings.notice(f"The offsets count {fit.repair}; they were read that way.")
    for (number, (span_id, span_type, *_)), pairs, fault in zip(lines, fit.offsets, fit.faults, strict=True):
        if fault:
            findings.problem(f"Span {span_id} {fault}.", number)
        else:
            fragments = _join_over_line_breaks(pairs, fit.text)
            spans[span_id] = number, Span(span_id, kind_of_type(span_type), span_type, fragments)
    return fit.text, spans


def _pair(offsets: str) -> tuple[int, int]:
    start, end = offsets.split()
    return int(start), int(end)


def _join_over_line_breaks(pairs: list[tuple[int, int]], text: str) -> Fragments:
    joined: list[tuple[int, int]] = []
    for start, end in sorted(pairs):
        if joined and set(text[joined[-1][1] : start]) == {"\n"}:
            start = joined.pop()[0]
        joined.append((start, end))
    return tuple(joined)


def _add_events(items: _Items, lines: list[Line], findings: Findings) -> None:
    """Each E line becomes an event span that takes the place of its trigger."""
    for number, (event_id, event_type, trigger, roles) in lines:
        if trigger not in items.spans or trigger[0] != "T":
            findings.problem(f"Event {event_id} stands on {trigger!r}, which is not a span of this document.", number)
            continue
        arguments = tuple(Argument(*role.split(":", 1)) for role in roles.split())
        fragments = items.spans[trigger][1].fragments
        event = Span(event_id, "event", event_type, fragments, arguments=arguments, trigger=trigger)
        items.spans[event_id] = number, event
        items.event_on_trigger.setdefault(trigger, event_id)
    for trigger in items.event_on_trigger:
        del items.spans[trigger]
    for span_id, (number, span) in items.spans.items():
        arguments = tuple(Argument(argument.role, items.resolve(argument.target)) for argument in span.arguments)
        items.spans[span_id] = number, replace(span, arguments=arguments)


def _add_links(items: _Items, relations: list[Line], sets: list[Line], findings: Findings) -> None:
    for number, (link_id, label, first_role, source, second_role, target) in relations:
        if (first_role.casefold(), second_role.casefold()) == ("arg2", "arg1"):
            source, target = target, source
        items.links[link_id] = number, Link(link_id, label, items.resolve(source), items.resolve(target))
    free_ids = (f"R{n}" for n in count(1) if f"R{n}" not in items.links)
    meanings = MeaningTable()
    for number, (_, label, listed) in sets:
        members = [items.resolve(member) for member in listed.split()]
        if len(members) > MAX_SET_MEMBERS:
            findings.problem(f"The set has {len(members)} members; the limit is {MAX_SET_MEMBERS}.", number)
            continue
        # A chain says it all only where the relation is transitive.
        transitive = meanings[label] in IDENTIFYING or label.casefold() == "equiv"
        for source, target in pairwise(members) if transitive else combinations(members, 2):
            link_id = next(free_ids)
            items.links[link_id] = number, Link(link_id, label, source, target)


def _attach(items: _Items, number: int, fields: tuple[str, ...], findings: Findings) -> None:
    """Puts an attribute, a reference or a note on its span or link."""
    line_id, name, owner_id, value, *rest = fields
    owner_id = items.resolve(owner_id)
    table: dict = items.links if owner_id in items.links and line_id[0] != "N" else items.spans
    if owner_id not in table:
        findings.problem(f"{line_id} belongs to {owner_id!r}, which is not in this document.", number)
        return
    owner_line, owner = table[owner_id]
    if line_id[0] == "N":
        owner = replace(owner, references=(*owner.references, Reference(name, value, rest[0])))
    elif line_id[0] == "#":
        owner = replace(owner, note=f"{owner.note}\n{value}" if owner.note else value)
    else:
        owner = replace(owner, attributes=owner.attributes | {name: value or True})
    table[owner_id] = owner_line, owner
