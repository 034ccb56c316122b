"""The span and link types that a project offers its annotators."""

from pydantic import BaseModel

from annotation.documents import SpanKind
from annotation.meanings import Meaning, MeaningTable


class Attribute(BaseModel):
    name: str
    values: list[str]  # none, for free text
    hint: str


class SpanType(BaseModel):
    name: str
    kind: SpanKind
    key: str
    colour: str
    attributes: list[Attribute]
    roles: list[str]  # of its arguments


class LinkType(BaseModel):
    label: str
    meaning: Meaning
    key: str
    colour: str
    hint: str


class Schema(BaseModel):
    span_types: list[SpanType]
    link_types: list[LinkType]

    def meanings(self) -> MeaningTable:
        return MeaningTable({link_type.label: link_type.meaning for link_type in self.link_types})


_BLUE, _GREEN, _ORANGE, _PINK, _PURPLE, _CYAN = "#4263eb", "#2f9e44", "#e8590c", "#d6336c", "#ae3ec9", "#1098ad"


def default_schema() -> Schema:
    # The attributes are named as in TimeML, so that they survive a conversion.
    event_attributes = [
        Attribute(name="modality", values=["shall", "may", "will", "should"], hint=""),
        Attribute(name="polarity", values=["POS", "NEG"], hint=""),
    ]
    time_attributes = [
        Attribute(name="type", values=["DATE", "TIME", "DURATION", "SET"], hint=""),
        Attribute(name="value", values=[], hint="2024-05-01, P30D"),
    ]
    roles = ["Subject", "Object", "Recipient"]
    link_types = [
        ("Before", Meaning.BEFORE, _BLUE, "ends before the other starts"),
        ("After", Meaning.AFTER, _BLUE, "starts after the other ends"),
        ("During", Meaning.DURING, _BLUE, "lies within the other"),
        ("Contains", Meaning.CONTAINS, _BLUE, "lasts for all of the other"),
        ("Overlap", Meaning.OVERLAP, _BLUE, "shares some time with the other"),
        ("Equal", Meaning.EQUAL, _BLUE, "starts and ends with the other"),
        ("Cause", Meaning.CAUSES, _PINK, "brings the other about"),
        ("Condition", Meaning.CONDITIONS, _PURPLE, "must happen for the other to happen"),
        ("Coreference", Meaning.SAME, _CYAN, "is the same event, mentioned again"),
    ]
    return Schema(
        span_types=[
            SpanType(name="Event", kind="event", key="e", colour=_BLUE, attributes=event_attributes, roles=roles),
            SpanType(name="Time", kind="time", key="t", colour=_GREEN, attributes=time_attributes, roles=[]),
            SpanType(name="Participant", kind="other", key="p", colour=_ORANGE, attributes=[], roles=[]),
        ],
        link_types=[
            LinkType(label=label, meaning=meaning, key=str(number), colour=colour, hint=hint)
            for number, (label, meaning, colour, hint) in enumerate(link_types, start=1)
        ],
    )
