"""The span and link types that a project offers its annotators."""

from pydantic import BaseModel

from annotation.documents import SpanKind
from annotation.meanings import Meaning, MeaningTable


class SpanType(BaseModel):
    name: str
    kind: SpanKind
    key: str


class LinkType(BaseModel):
    label: str
    meaning: Meaning
    key: str
    hint: str


class Schema(BaseModel):
    span_types: list[SpanType]
    link_types: list[LinkType]

    def meanings(self) -> MeaningTable:
        return MeaningTable({link_type.label: link_type.meaning for link_type in self.link_types})


def default_schema() -> Schema:
    link_types = [
        ("Before", Meaning.BEFORE, "ends before the other starts"),
        ("After", Meaning.AFTER, "starts after the other ends"),
        ("During", Meaning.DURING, "lies within the other"),
        ("Contains", Meaning.CONTAINS, "lasts for all of the other"),
        ("Overlap", Meaning.OVERLAP, "shares some time with the other"),
        ("Equal", Meaning.EQUAL, "starts and ends with the other"),
        ("Cause", Meaning.CAUSES, "brings the other about"),
        ("Condition", Meaning.CONDITIONS, "must happen for the other to happen"),
        ("Coreference", Meaning.SAME, "is the same event, mentioned again"),
    ]
    return Schema(
        span_types=[
            SpanType(name="Event", kind="event", key="e"),
            SpanType(name="Time", kind="time", key="t"),
        ],
        link_types=[
            LinkType(label=label, meaning=meaning, key=str(number), hint=hint)
            for number, (label, meaning, hint) in enumerate(link_types, start=1)
        ],
    )
