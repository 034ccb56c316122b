"""The span and link types that a project offers its annotators."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import BaseModel, Field, StringConstraints, model_validator

from annotation.documents import SpanKind
from annotation.errors import RECORD_CONFIG
from annotation.meanings import Meaning, MeaningTable

# The letters and digits that the editor has no other use for.
FREE_KEYS = "bepqrstwyz0123456789"
PALETTE = ("#4263eb", "#2f9e44", "#e8590c", "#d6336c", "#ae3ec9", "#1098ad", "#f08c00", "#7048e8", "#66a80f")
MAX_VALUES = 500

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
Hint = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]
Key = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=1)]
Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]


class _Part(BaseModel):
    model_config = RECORD_CONFIG | {"extra": "forbid"}


class Attribute(_Part):
    name: Name
    values: list[Name] = Field([], max_length=MAX_VALUES)  # none, for free text
    hint: Hint = ""


class SpanType(_Part):
    name: Name
    kind: SpanKind
    key: Key = ""
    colour: Colour
    attributes: list[Attribute] = Field([], max_length=50)
    roles: list[Name] = Field([], max_length=50)  # of its arguments


class LinkType(_Part):
    label: Name
    meaning: Meaning
    key: Key = ""
    colour: Colour
    hint: Hint = ""
    attributes: list[Attribute] = Field([], max_length=50)


class Schema(_Part):
    span_types: list[SpanType] = Field(max_length=500)
    link_types: list[LinkType] = Field(max_length=500)

    @model_validator(mode="after")
    def _unambiguous(self) -> Self:
        if not self.span_types:
            raise ValueError("A schema needs at least one span type.")
        types: list[SpanType | LinkType] = [*self.span_types, *self.link_types]
        keys = [known.key for known in types if known.key]
        if taken := [key for key in keys if key not in FREE_KEYS]:
            raise ValueError(f"The editor uses the key {taken[0]!r}. Choose from: {' '.join(FREE_KEYS)}.")
        _require_distinct(keys, "Two types have the key")
        _require_distinct((known.name for known in self.span_types), "Two span types are named")
        _require_distinct((known.label for known in self.link_types), "Two link types are named")
        for known in types:
            _require_distinct((attribute.name for attribute in known.attributes), "A type has two attributes named")
        return self

    def meanings(self) -> MeaningTable:
        return MeaningTable({link_type.label: link_type.meaning for link_type in self.link_types})

    def extended_by(self, other: "Schema") -> "Schema":
        """Adds the types that this one lacks. They keep their keys where those are free."""
        keys = {known.key for known in self.span_types} | {known.key for known in self.link_types}
        names = {known.name.casefold() for known in self.span_types}
        labels = {known.label.casefold() for known in self.link_types}
        spans = (known for known in other.span_types if known.name.casefold() not in names)
        links = (known for known in other.link_types if known.label.casefold() not in labels)
        return Schema(
            span_types=[*self.span_types, *(t.model_copy(update={"key": ""}) if t.key in keys else t for t in spans)],
            link_types=[*self.link_types, *(t.model_copy(update={"key": ""}) if t.key in keys else t for t in links)],
        )


def _require_distinct(names: Iterable[str], complaint: str) -> None:
    for name, count in Counter(name.casefold() for name in names).items():
        if count > 1:
            raise ValueError(f"{complaint} {name!r}. Letter case makes no difference.")
