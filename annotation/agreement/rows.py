"""The rows of the agreement table."""

from enum import StrEnum

from annotation.stages import Layer, StageKind


class Row(StrEnum):
    EVENTS = "events"
    TIMES = "times"
    TEMPORAL = "temporal"
    ANCHORS = "anchors"
    CAUSAL = "causal"
    SPANS = "spans"


UNITS = {
    Row.EVENTS: "tokens",
    Row.TIMES: "tokens",
    Row.TEMPORAL: "pairs of events that both marked",
    Row.ANCHORS: "pairs with a time that both marked",
    Row.CAUSAL: "pairs of events that both marked",
    Row.SPANS: "spans",
}
LINK_ROWS = (Row.TEMPORAL, Row.ANCHORS, Row.CAUSAL)
_LAYERS = dict.fromkeys(Row, Layer.SPANS) | {
    Row.TEMPORAL: Layer.TEMPORAL,
    Row.ANCHORS: Layer.TEMPORAL,
    Row.CAUSAL: Layer.CAUSAL,
}


def rows_of(kind: StageKind) -> list[Row]:
    """What a stage was given from gold is the same for everyone, and must not count as agreement."""
    return [row for row in Row if _LAYERS[row] in kind.layers]
