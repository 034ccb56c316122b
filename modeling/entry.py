"""What the catalog says of a model. Imports no torch."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pkgutil import resolve_name
from typing import Any, TypeVar

from pydantic import ValidationError

from annotation.errors import InputError, describe_validation_error
from modeling.config import TINY_ENCODER, Settings
from modeling.interface import Model

Chosen = TypeVar("Chosen", bound=Settings)
SMOKE = {"encoder": TINY_ENCODER, "steps": 30, "validate_every": 10, "frozen_layers": 0, "learning_rate": 1e-3}


class Preset(StrEnum):
    SMOKE = "smoke"
    CPU = "cpu"
    PAPER = "paper"


class Family(StrEnum):
    GUESSING = "Guessing"
    PAIRS = "Event pairs and chains"
    GRAPHS = "Event graphs"
    CHAINS = "Transformers on the chain"
    DOCUMENTS = "Transformers on the document"
    PROMPTED = "Prompted language models"


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    family: Family
    summary: str
    settings_type: type[Settings]
    implementation: str
    presets: Mapping[Preset, Mapping[str, Any]]

    def settings(self, preset: Preset, overrides: Mapping[str, Any]) -> Settings:
        return settings_of(self.name, self.settings_type, {**self.presets.get(preset, {}), **overrides})

    def model_type(self) -> type[Model]:
        return resolve_name(self.implementation)


def settings_of(name: str, settings_type: type[Chosen], values: Mapping[str, Any]) -> Chosen:
    known = settings_type.model_fields
    for key in values.keys() - known.keys():
        raise InputError(f"{name} has no setting {key!r}. It has: {', '.join(known)}.")
    try:
        return settings_type(**values)
    except ValidationError as error:
        raise InputError(f"Bad setting for {name}. {describe_validation_error(error)}.") from error
