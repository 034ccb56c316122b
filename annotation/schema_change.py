"""What a new schema does to the annotations that a project has. It renames them at most, and never removes one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from annotation.documents import Link, Span, SpanKind
from annotation.edits import Annotations
from annotation.errors import InputError
from annotation.schema import Attribute, Schema


@dataclass(frozen=True)
class Usage:
    """Counts of annotations, by type name as written."""

    spans: Counter[str]
    links: Counter[str]
    attributes: Counter[tuple[str, str, str, str]]  # "span" or "link", type, attribute, value


class SchemaChange:
    def __init__(self, old: Schema, new: Schema, span_moves: Mapping[str, str], link_moves: Mapping[str, str]) -> None:
        """A move gives all annotations of one type another: to rename a type, or to join two."""
        self.old, self.new = old, new
        self._span_types = {known.name.casefold(): known for known in new.span_types}
        labels = {known.label.casefold() for known in new.link_types}
        for moves, offered in ((span_moves, self._span_types), (link_moves, labels)):
            if missing := [name for name in moves.values() if name.casefold() not in offered]:
                raise InputError(f"Annotations cannot move to {missing[0]!r}, because the schema has no such type.")
        self._span_moves = {old_name.casefold(): name for old_name, name in span_moves.items()}
        self._link_moves = {old_name.casefold(): name for old_name, name in link_moves.items()}
        self._old_kinds = {known.name.casefold(): known.kind for known in old.span_types}
        self.old_meanings, self.new_meanings = old.meanings(), new.meanings()

    def span_type(self, name: str) -> str:
        return self._span_moves.get(name.casefold(), name)

    def label(self, name: str) -> str:
        return self._link_moves.get(name.casefold(), name)

    def new_kind(self, name: str) -> SpanKind | None:
        """The kind that spans of this type take, where that changes or is declared for the first time."""
        target = self._span_types.get(self.span_type(name).casefold())
        return target.kind if target and target.kind != self._old_kinds.get(name.casefold()) else None

    def span(self, span: Span) -> Span:
        return replace(span, type=self.span_type(span.type), kind=self.new_kind(span.type) or span.kind)

    def link(self, link: Link) -> Link:
        return replace(link, label=self.label(link.label))

    def apply(self, annotations: Annotations) -> Annotations:
        return Annotations.of(map(self.span, annotations.spans.values()), map(self.link, annotations.links.values()))

    def alters(self, usage: Usage) -> bool:
        """Whether any annotation in use gets another name, kind or meaning."""
        spans = (self.span_type(name) != name or self.new_kind(name) for name in usage.spans)
        links = (self.label(name) != name or self.old_meanings[name] != self.new_meanings[name] for name in usage.links)
        return any(spans) or any(links)

    def consequences(self, usage: Usage) -> list[str]:
        return [*self._for_spans(usage), *self._for_links(usage), *self._for_attributes(usage)]

    def _for_spans(self, usage: Usage) -> Iterator[str]:
        for name, count in sorted(usage.spans.items()):
            these = f"Spans of type {name} ({count:,})"
            if self.span_type(name) != name:
                yield f"{these} become {self.span_type(name)}."
            elif name.casefold() in self._old_kinds.keys() - self._span_types.keys():
                yield f"{these} stay as they are, but annotators can no longer choose the type."
            if kind := self.new_kind(name):
                yield f"{these} count as {'neither events nor times' if kind == 'other' else kind + 's'} from now on."

    def _for_links(self, usage: Usage) -> Iterator[str]:
        withdrawn = self.old_meanings.overrides.keys() - self.new_meanings.overrides.keys()
        for name, count in sorted(usage.links.items()):
            these, old, new = f"{name} links ({count:,})", self.old_meanings[name], self.new_meanings[self.label(name)]
            if self.label(name) != name:
                yield f"{these} become {self.label(name)}."
            elif name.casefold() in withdrawn:
                yield f"{these} stay as they are, but annotators can no longer choose the type."
            if old != new:
                yield f"{these} mean “{new}” instead of “{old}”, which changes agreement, graphs and later datasets."

    def _for_attributes(self, usage: Usage) -> Iterator[str]:
        old, new = _attributes(self.old), _attributes(self.new)
        orphaned: Counter[tuple[str, str, str]] = Counter()
        for (item, name, attribute, value), count in usage.attributes.items():
            moved = self.span_type(name) if item == "span" else self.label(name)
            before, after = old.get((item, name.casefold(), attribute)), new.get((item, moved.casefold(), attribute))
            if _offers(before, value) and not _offers(after, value):
                orphaned[item, name, f"{attribute} = {value}" if after else attribute] += count
        for (item, name, what), count in sorted(orphaned.items()):
            yield f"{name} {item}s with {what} ({count:,}) keep it, but it is no longer offered."


def _attributes(schema: Schema) -> dict[tuple[str, str, str], Attribute]:
    types = [("span", t.name, t.attributes) for t in schema.span_types]
    types += [("link", t.label, t.attributes) for t in schema.link_types]
    return {(item, name.casefold(), a.name): a for item, name, attributes in types for a in attributes}


def _offers(attribute: Attribute | None, value: str) -> bool:
    return attribute is not None and (not attribute.values or value in attribute.values)
