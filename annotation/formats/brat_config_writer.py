"""Writes brat's configuration for a schema and for whatever else the documents use."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from annotation.documents import Document, Span
from annotation.formats.brat_writer import needs_event_line, written_name, written_type
from annotation.schema import Attribute, LinkType, Schema, SpanType


class Declarations:
    def __init__(self, documents: Iterable[Document], schema: Schema | None) -> None:
        self._schema = schema
        self._ignored: Counter[str] = Counter()  # the writer of each document counts these
        self.framed_types: set[str] = set()
        self._roles: dict[str, dict[str, None]] = defaultdict(dict)  # by span type, as written
        self._labels: dict[str, None] = {}
        self._attributes: dict[str, tuple[dict[str, None], dict[str, None]]] = defaultdict(lambda: ({}, {}))
        self._events: set[str] = set()
        for known in schema.span_types if schema else ():
            name = self._add_span(Span("", known.kind, known.name, ()), known.roles)
            self._offer(name, known.attributes)
        for link_type in schema.link_types if schema else ():
            self._labels[label := self._name(link_type.label)] = None
            self._offer(label, link_type.attributes)
        for document in documents:
            for span in document.spans:
                name = self._add_span(span, [argument.role for argument in span.arguments])
                self._add_attributes(name, span.attributes.items())
            for link in document.links:
                self._labels[label := self._name(link.label)] = None
                self._add_attributes(label, link.attributes.items())

    def _name(self, name: str) -> str:
        return written_name(name, self._ignored)

    def _add_span(self, span: Span, roles: Iterable[str]) -> str:
        name = written_type(span, self._ignored)
        self._roles[name] |= dict.fromkeys(map(self._name, roles))
        if needs_event_line(span):
            self.framed_types.add(span.type)
            self._events.add(name)
        return name

    def _offer(self, owner: str, attributes: list[Attribute]) -> None:
        self._add_attributes(
            owner, ((a.name, True if a.values == ["true"] else v) for a in attributes for v in a.values)
        )

    def _add_attributes(self, owner: str, attributes: Iterable[tuple[str, str | bool]]) -> None:
        for name, value in attributes:
            if value is True or (value and re.fullmatch(r"\S+", value)):
                owners, values = self._attributes[self._name(name)]
                owners[owner] = None
                values |= {} if value is True or re.search("[|,]", value) else {value: None}

    def files(self) -> dict[str, str]:
        def event(name: str) -> str:
            # brat writes a second Theme as Theme2.
            roles = [
                r for r in self._roles[name] if r == (base := r.rstrip("0123456789")) or base not in self._roles[name]
            ]
            return f"{name}\t{', '.join(f'{role}*:<ANY>' for role in roles)}".rstrip()

        annotation = [
            "[entities]",
            *(name for name in self._roles if name not in self._events),
            "\n[relations]",
            *(f"{label}\tArg1:<ANY>, Arg2:<ANY>" for label in self._labels),
            "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>",
            "\n[events]",
            *(event(name) for name in self._roles if name in self._events),
            "\n[attributes]",
            *(
                f"{name}\tArg:{'|'.join(owners)}{', Value:' * bool(values)}{'|'.join(values)}"
                for name, (owners, values) in self._attributes.items()
            ),
        ]
        spans, links = (self._schema.span_types, self._schema.link_types) if self._schema else ([], [])
        types = [(written_type(Span("", t.kind, t.name, ()), self._ignored), "bgColor", t) for t in spans]
        drawn: list[tuple[str, str, SpanType | LinkType]] = [
            *types,
            *((self._name(t.label), "color", t) for t in links),
        ]
        visual = ["[labels]", "\n[drawing]", *(f"{name}\t{part}:{known.colour}" for name, part, known in drawn)]
        keys = [f"{known.key.upper()}\t{name}" for name, _, known in drawn if known.key]
        contents = {"annotation.conf": annotation, "visual.conf": visual * bool(drawn), "kb_shortcuts.conf": keys}
        return {name: "\n".join([*lines, ""]) for name, lines in contents.items() if lines}
