"""The models by name, with their presets. Imports no torch."""

from collections.abc import Iterable, Mapping
from typing import Any

from annotation.errors import InputError
from modeling.baselines.entries import BASELINES
from modeling.docscript.settings import DocScriptSettings
from modeling.entry import SMOKE, Entry, Family, Preset
from modeling.knowledge.settings import KnowledgeSettings, RobertaSettings

_ROBERTA_SMOKE = {**SMOKE, "head_learning_rate": 1e-3}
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
        "docscript",
        "DocScript",
        Family.DOCUMENTS,
        "Reads the whole document with a transformer, and reasons over all pairs of events with a U-Net.",
        DocScriptSettings,
        "modeling.docscript.model:DocScript",
        {
            Preset.SMOKE: {
                **SMOKE,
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
        Family.CHAINS,
        "Reads only the chain of events and the option.",
        RobertaSettings,
        "modeling.knowledge.roberta:Roberta",
        {Preset.SMOKE: _ROBERTA_SMOKE, Preset.PAPER: _ROBERTA_PAPER},
    ),
    Entry(
        "roberta-tail",
        "RoBERTa with Tail Only",
        Family.CHAINS,
        "Also attends to the tails of triples that it retrieves for the chain.",
        KnowledgeSettings,
        "modeling.knowledge.model:RobertaTail",
        _KNOWLEDGE_PRESETS,
    ),
    Entry(
        "roberta-template",
        "RoBERTa with Event Template",
        Family.CHAINS,
        "Also attends to retrieved triples, each worded as a sentence.",
        KnowledgeSettings,
        "modeling.knowledge.model:RobertaTemplate",
        _KNOWLEDGE_PRESETS,
    ),
    Entry(
        "roberta-fusion",
        "RoBERTa with Representation Fusion",
        Family.CHAINS,
        "Also attends to retrieved triples, each fused from its two events and a learnt relation.",
        KnowledgeSettings,
        "modeling.knowledge.model:RobertaFusion",
        _KNOWLEDGE_PRESETS,
    ),
    *BASELINES,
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
