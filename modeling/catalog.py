"""The models by name, with their presets. Imports no torch."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pkgutil import resolve_name
from typing import Any

from pydantic import ValidationError

from annotation.errors import InputError, describe_validation_error
from modeling.config import TINY_ENCODER, PmiSettings, Settings
from modeling.docscript.settings import DocScriptSettings
from modeling.interface import Model
from modeling.knowledge.settings import KnowledgeSettings, RobertaSettings


class Preset(StrEnum):
    SMOKE = "smoke"
    CPU = "cpu"
    PAPER = "paper"


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    summary: str
    settings_type: type[Settings]
    implementation: str
    presets: Mapping[Preset, Mapping[str, Any]]

    def settings(self, preset: Preset, overrides: Mapping[str, Any]) -> Settings:
        known = self.settings_type.model_fields
        for key in overrides.keys() - known.keys():
            raise InputError(f"{self.name} has no setting {key!r}. It has: {', '.join(known)}.")
        try:
            return self.settings_type(**{**self.presets.get(preset, {}), **overrides})
        except ValidationError as error:
            raise InputError(f"Bad setting for {self.name}. {describe_validation_error(error)}.") from error

    def model_type(self) -> type[Model]:
        return resolve_name(self.implementation)


_SMOKE = {
    "encoder": TINY_ENCODER,
    "steps": 30,
    "validate_every": 10,
    "frozen_layers": 0,
    "learning_rate": 1e-3,
}
_ROBERTA_SMOKE = {**_SMOKE, "head_learning_rate": 1e-3}
_ROBERTA_PAPER = {
    "steps": 10_000,
    "batch_size": 32,
    "learning_rate": 1e-5,
    "head_learning_rate": 1e-5,
    "frozen_layers": 0,
    "validate_every": 1000,
    "validation_questions": 10_000,
    "patience": 0,
}
_KNOWLEDGE_PRESETS: dict[Preset, Mapping[str, Any]] = {
    Preset.SMOKE: _ROBERTA_SMOKE,
    Preset.PAPER: {**_ROBERTA_PAPER, "scaled_attention": False, "interaction": False},
}

ENTRIES = (
    Entry(
        "pmi",
        "PMI",
        "Counts which event words share a training chain. It never reads the document.",
        PmiSettings,
        "modeling.baselines.pmi:Pmi",
        {},
    ),
    Entry(
        "docscript",
        "DocScript",
        "Reads the whole document with a transformer, and reasons over all pairs of events with a U-Net.",
        DocScriptSettings,
        "modeling.docscript.model:DocScript",
        {
            Preset.SMOKE: {
                **_SMOKE,
                "instruction_steps": 3,
                "event_size": 16,
                "channels": 8,
                "bilinear_features": 8,
                "dropout": 0.1,
                "script_weight": 0.8,
                "extractor_steps": 5,
            },
            Preset.PAPER: {
                "encoder": "google/long-t5-tglobal-base",
                "marking": "question",
                "frozen_layers": 0,
                "instruction_steps": 1000,
                "steps": 5000,
                "accumulation": 8,
                "validate_every": 250,
                "gradient_checkpointing": True,
                "local_radius": 127,
                "window_tokens": 4096,
                "read_trigger": False,
                "event_size": 128,
                "channels": 64,
                "dropout": 0.1,
                "bilinear_features": 1,
                "time_line": False,
                "text_distance": False,
                "head": "cell",
                "order_weight": 0,
                "script_weight": 0.8,
            },
        },
    ),
    Entry(
        "roberta",
        "RoBERTa",
        "Reads only the chain of events and the option.",
        RobertaSettings,
        "modeling.knowledge.roberta:Roberta",
        {Preset.SMOKE: _ROBERTA_SMOKE, Preset.PAPER: _ROBERTA_PAPER},
    ),
    Entry(
        "roberta-tail",
        "RoBERTa with Tail Only",
        "Also attends to the tails of triples that it retrieves for the chain.",
        KnowledgeSettings,
        "modeling.knowledge.model:RobertaTail",
        _KNOWLEDGE_PRESETS,
    ),
    Entry(
        "roberta-template",
        "RoBERTa with Event Template",
        "Also attends to retrieved triples, each worded as a sentence.",
        KnowledgeSettings,
        "modeling.knowledge.model:RobertaTemplate",
        _KNOWLEDGE_PRESETS,
    ),
    Entry(
        "roberta-fusion",
        "RoBERTa with Representation Fusion",
        "Also attends to retrieved triples, each fused from its two events and a learnt relation.",
        KnowledgeSettings,
        "modeling.knowledge.model:RobertaFusion",
        _KNOWLEDGE_PRESETS,
    ),
)


def find_model(name: str) -> Entry:
    for entry in ENTRIES:
        if entry.name == name.lower():
            return entry
    raise InputError(f"There is no model {name!r}. Choose one of: {', '.join(entry.name for entry in ENTRIES)}.")


def parse_overrides(assignments: Iterable[str]) -> dict[str, str]:
    overrides = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"Cannot read the setting {assignment!r}. Write KEY=VALUE, as in steps=200.")
        overrides[key.strip()] = value.strip()
    return overrides
