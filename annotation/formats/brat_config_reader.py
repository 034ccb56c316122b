"""Reads brat's annotation.conf, visual.conf and kb_shortcuts.conf as a schema."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any

import webcolors
from pydantic import ValidationError

from annotation.errors import describe_validation_error
from annotation.formats.brat_reader import kind_of_type
from annotation.formats.sources import Findings, SourceFile, UnreadableFile
from annotation.meanings import MeaningTable
from annotation.schema import FREE_KEYS, MAX_VALUES, PALETTE, Schema

# In the order in which they build on each other.
FILE_NAMES = ("annotation.conf", "visual.conf", "kb_shortcuts.conf", "tools.conf")

_NOT_RELATIONS = ("<OVERLAP>", "ENTITY-NESTING")
_TYPE_SECTIONS = {"entities": "entity", "spans": "entity", "events": "event", "relations": "relation"}

Entry = tuple[int, str, str, list[tuple[str, list[str]]]]  # line, section, name, arguments


class Configuration:
    """Several corpora's files add up to one schema, in which the first to name a thing decides."""

    def __init__(self) -> None:
        self._types: dict[tuple[bool, str], dict[str, Any]] = {}  # by (is a link, name)

    def read(self, file: SourceFile, findings: Findings) -> None:
        name = file.name.name.lower()
        if name == "annotation.conf":
            self._read_types(list(_entries(file, findings)), findings)
        elif name == "visual.conf":
            self._read_colours(file, findings)
        elif name == "kb_shortcuts.conf":
            self._read_keys(file, findings)
        else:
            findings.notice("Skipped: it configures brat's tools, and not the annotations.")

    def schema(self) -> Schema | None:
        colours = cycle(PALETTE)
        spans, links = (
            [{"colour": next(colours)} | fields for (is_link, _), fields in self._types.items() if is_link is wanted]
            for wanted in (False, True)
        )
        try:
            return Schema.model_validate({"span_types": spans, "link_types": links}) if spans else None
        except ValidationError as error:
            raise UnreadableFile(f"The configuration gives no schema: {describe_validation_error(error)}.") from error

    def _read_types(self, entries: Sequence[Entry], findings: Findings) -> None:
        declared: dict[str, list[dict[str, Any]]] = {"entity": [], "event": [], "relation": []}
        meanings = MeaningTable()
        for _, section, name, arguments in entries:
            if (group := _TYPE_SECTIONS.get(section)) is None or name in _NOT_RELATIONS:
                continue
            if group == "relation":
                new: dict[str, Any] = {"label": name, "meaning": meanings[name]}
            else:
                new = {"name": name, "kind": "event" if group == "event" else kind_of_type(name), "roles": []}
            declared[group].append(fields := self._types.setdefault((group == "relation", name.casefold()), new))
            if group == "event":
                roles = (re.sub(r"[?*+]$|\{.*\}$", "", role) for role, _ in arguments if not role.startswith("<"))
                fields["roles"] = list(dict.fromkeys([*fields["roles"], *roles]))
        wildcards = {f"<{group.upper()}>": types for group, types in declared.items()}
        everything = wildcards["<ANY>"] = [fields for types in declared.values() for fields in types]
        for _, _, name, arguments in (entry for entry in entries if entry[1] == "attributes"):
            given = dict(arguments)
            for owner in given.get("Arg", []):
                for fields in wildcards.get(owner, [f for f in everything if owner in (f.get("name"), f.get("label"))]):
                    known = fields.setdefault("attributes", [])
                    if all(attribute["name"].casefold() != name.casefold() for attribute in known):
                        # Too many values for a menu make it free text.
                        values = given.get("Value", ["true"])
                        known.append({"name": name, "values": values if len(values) <= MAX_VALUES else []})
        findings.notice("Its headings, and its rules on what may be linked and how often, are not enforced.")

    def _named(self, name: str) -> list[dict[str, Any]]:
        return [fields for is_link in (False, True) if (fields := self._types.get((is_link, name.casefold())))]

    def _read_colours(self, file: SourceFile, findings: Findings) -> None:
        for line, _, name, arguments in _entries(file, findings, sections=["drawing"]):
            for fields in self._named(name):
                for colour in dict(arguments).get("color" if "label" in fields else "bgColor", []):
                    try:
                        code = webcolors.normalize_hex(colour) if colour[0] == "#" else webcolors.name_to_hex(colour)
                        fields.setdefault("colour", code)
                    except ValueError:
                        findings.problem(f"{colour!r} is not a colour. Write it as #rrggbb.", line)

    def _read_keys(self, file: SourceFile, findings: Findings) -> None:
        unusable = []
        for _, line in file.numbered_lines():
            key, name, *_ = [*line.split(), ""]
            for fields in self._named(name)[:1] if key[0] != "#" else ():
                taken = {known.get("key") for known in self._types.values() if known is not fields}
                if key.lower() in set(FREE_KEYS) - taken:
                    fields.setdefault("key", key.lower())
                else:
                    unusable.append(f"{key} for {name}")
        if unusable:
            findings.notice(f"The editor has other uses for these keys, so choose new ones: {', '.join(unusable)}.")


def _entries(
    file: SourceFile, findings: Findings, sections: Sequence[str] = (*_TYPE_SECTIONS, "attributes")
) -> Iterator[Entry]:
    section, macros = "", dict[str, list[str]]()
    for number, line in file.numbered_lines():
        line = line.strip()
        if heading := re.fullmatch(r"\[(.*)\]", line):
            section = heading[1].strip().lower()
        elif line[0] in "#!" or not line.strip("-") or section not in sections:
            continue
        elif macro := re.fullmatch(r"(<[\w-]+>)\s*=\s*(.*)", line):
            macros[macro[1]] = _alternatives(macro[2], macros)
        else:
            terms, *rest = line.split(maxsplit=1)
            parts = [part.strip().partition(":") for part in "".join(rest).split(",") if part.strip()]
            if not terms.split("|")[0] or (section != "drawing" and not all(colon for _, colon, _ in parts)):
                findings.problem(f"Cannot read {line[:60]!r}. Such a line looks like Name Role:Type, Role:Type", number)
            else:
                yield number, section, terms.split("|")[0], [(key, _alternatives(of, macros)) for key, _, of in parts]


def _alternatives(written: str, macros: dict[str, list[str]]) -> list[str]:
    """Without repeats, so that macros within macros cannot multiply."""
    words = filter(None, map(str.strip, written.split("|")))
    return list(dict.fromkeys(part for word in words for part in macros.get(word, [word])))
