"""The settings of the tagger and of the link extractor. The defaults are the `cpu` preset. Imports no torch."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from annotation.stages import Layer
from modeling.config import (
    TINY_ENCODER,
    DeviceSettings,
    NeuralSettings,
    Settings,
    frozen_field,
    rate_field,
    validation_field,
)
from modeling.entry import SMOKE, Preset, settings_of

_ENCODER = "distilbert/distilroberta-base"


class TaggerSettings(NeuralSettings):
    encoder: str = Field(_ENCODER, min_length=1, description="An encoder, by hub name or folder.")
    steps: int = Field(
        0, ge=0, description="Optimiser steps. 0 takes 4 passes, but no less than 100 or more than 1,000."
    )
    batch_size: int = Field(8, ge=1, description="Passages in a batch.")
    learning_rate: float = rate_field(7e-5)
    frozen_layers: int = frozen_field(1)
    validate_every: int = validation_field(100)
    passage_tokens: int = Field(128, ge=16, le=510, description="Sentences are read together up to this length.")


class LinkerSettings(DeviceSettings, Settings):
    encoder: str = Field(_ENCODER, min_length=1, description="An encoder or a T5, by hub name or folder. It is frozen.")
    steps: int = Field(600, ge=1, description="Optimiser steps, of one document each.")
    least_confidence: float = Field(
        0.7,
        ge=0,
        le=1,
        description="Without it, the steps between neighbours in time, its worst guesses, would be offered.",
    )
    max_documents: int = Field(300, ge=1, description="With more, a sample is used.")
    max_events: int = Field(1000, ge=2, description="Documents with more are passed over: memory is quadratic.")


_TAGGER = {
    Preset.SMOKE: {**SMOKE, "steps": 60, "head_learning_rate": 1e-2},
    Preset.PAPER: {
        "encoder": "FacebookAI/roberta-base",
        "frozen_layers": 0,
        "learning_rate": 3e-5,
        "passage_tokens": 256,
    },
}
_LINKER: dict[Preset, dict[str, Any]] = {
    Preset.SMOKE: {"encoder": TINY_ENCODER, "steps": 150},
    Preset.PAPER: {"encoder": "google/flan-t5-base", "steps": 3000, "max_documents": 2000},
}


def suggester_settings(layer: Layer, preset: Preset, overrides: Mapping[str, Any]) -> TaggerSettings | LinkerSettings:
    if layer is Layer.SPANS:
        return settings_of("The tagger", TaggerSettings, {**_TAGGER.get(preset, {}), **overrides})
    return settings_of("The link extractor", LinkerSettings, {**_LINKER.get(preset, {}), **overrides})
