"""A campaign's stages. Each owns some layers of the annotations, and starts from the gold of the earlier ones."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, Field

from annotation.documents import Link, Span
from annotation.edits import Annotations, Change
from annotation.errors import RECORD_CONFIG
from annotation.matching import match_spans
from annotation.meanings import CAUSAL, Meaning, MeaningTable


class Layer(StrEnum):
    SPANS = "spans"
    TEMPORAL = "temporal"
    CAUSAL = "causal"


class StageKind(StrEnum):
    ALL = "all"
    SPANS = "spans"
    TEMPORAL = "temporal"
    CAUSAL = "causal"

    @property
    def layers(self) -> tuple[Layer, ...]:
        return tuple(Layer) if self is StageKind.ALL else (Layer(self.value),)

    @property
    def given(self) -> tuple[Layer, ...]:
        """The layers that come from gold."""
        return tuple(Layer)[: tuple(Layer).index(self.layers[0])]

    @property
    def heading(self) -> str:
        return _HEADINGS[self]


_HEADINGS = {
    StageKind.ALL: "Spans and links",
    StageKind.SPANS: "Events and times",
    StageKind.TEMPORAL: "Temporal links",
    StageKind.CAUSAL: "Causal and conditional links",
}
SINGLE = (StageKind.ALL,)
AS_IN_THE_PAPER = (StageKind.SPANS, StageKind.TEMPORAL, StageKind.CAUSAL)

Merging = Literal["unanimous", "majority"]


class Stage(BaseModel):
    model_config = RECORD_CONFIG | {"extra": "forbid"}

    kind: StageKind
    annotators: int = Field(2, ge=1, le=10)
    merging: Merging = "unanimous"
    hide_names: bool = False
    self_service: bool = False
    suggestions: bool = False
    qualifying: bool = False
    test_size: int = Field(100, ge=1, le=10_000)
    pass_mark: float = Field(0.8, gt=0, le=1)


def layer_of_meaning(meaning: Meaning) -> Layer:
    return Layer.CAUSAL if meaning in CAUSAL else Layer.TEMPORAL


def layer_of(item: Span | Link, meanings: MeaningTable) -> Layer:
    return Layer.SPANS if isinstance(item, Span) else layer_of_meaning(meanings[item.label])


def layers_touched(changes: Iterable[Change], meanings: MeaningTable) -> set[Layer]:
    return {layer_of(item, meanings) for change in changes for item in (change.before, change.after) if item}


def only(annotations: Annotations, layers: Collection[Layer], meanings: MeaningTable) -> Annotations:
    return Annotations(
        dict(annotations.spans) if Layer.SPANS in layers else {},
        {key: link for key, link in annotations.links.items() if layer_of(link, meanings) in layers},
    )


def without_notes(gold: Annotations) -> Annotations:
    """Gold's notes are annotators' words to the adjudicator, and not for other annotators."""
    spans, links = gold.spans.values(), gold.links.values()
    return Annotations.of((replace(span, note="") for span in spans), (replace(link, note="") for link in links))


def on_top_of(given: Annotations, own: Annotations, kind: StageKind, meanings: MeaningTable) -> Annotations:
    """The stage's part of annotations that were made apart from gold. Links move to the given spans on their words."""
    drawn = only(own, kind.layers, meanings)
    if Layer.SPANS in kind.layers:
        return drawn
    ids = {a.id: b.id for a, b in match_spans(own.spans.values(), given.spans.values())}
    placed = (link for link in drawn.links.values() if link.source in ids and link.target in ids)
    # Their own ids could be those of gold's links.
    moved = (replace(link, id=f"{kind}-{link.id}", source=ids[link.source], target=ids[link.target]) for link in placed)
    return Annotations.of(given.spans.values(), (*only(given, kind.given, meanings).links.values(), *moved))


def rebase(work: Annotations, gold: Annotations, kind: StageKind, meanings: MeaningTable) -> Annotations:
    """The work's own layers on top of gold's earlier ones. Links go with a span that gold no longer has."""
    given, own = without_notes(only(gold, kind.given, meanings)), only(work, kind.layers, meanings)
    return Annotations(given.spans | own.spans, own.links | given.links).without_loose_ends()
