"""What each table trains. Every row is compared with its table's first."""

from dataclasses import dataclass, field
from typing import Any

from modeling.catalog import Preset


@dataclass(frozen=True)
class Row:
    title: str
    overrides: dict[str, Any] = field(default_factory=dict)
    model: str = "docscript"
    preset: Preset = Preset.CPU
    scored_share: float = 1.0  # of the questions, for rows that need a pass for each


_NO_PAPER_PARTS = {"product_feature": False, "cosine_feature": False, "bilinear_features": 0, "unet": False}
_NO_ADDITIONS = {"time_line": False, "text_distance": False, "head": "cell", "order_weight": 0}
_EVERY_PART = {"instruction_steps": 60, "fine_tune": False, "script_weight": 0.8}
_PAPER_ON_A_CPU = {
    "encoder": "google/flan-t5-small",
    "instruction_steps": 45,
    "steps": 200,
    "accumulation": 1,
    "validate_every": 100,
    "validation_questions": 50,
    "gradient_checkpointing": False,
}

TABLES = {
    "accuracy": [
        Row("`docscript`"),
        Row("The same encoder alone", _NO_PAPER_PARTS | _NO_ADDITIONS),
        Row("Without our additions", _NO_ADDITIONS | {"read_trigger": False}),
        Row("`pmi`", model="pmi"),
    ],
    "ablations": [
        Row("Every part", _EVERY_PART),
        Row("Without instruction tuning", _EVERY_PART | {"instruction_steps": 0}),
        Row("Without the U-Net", _EVERY_PART | {"unet": False}),
        Row("Without the transport loss", _EVERY_PART | {"script_weight": 1}),
    ],
    "paper": [
        Row("As in the paper", _PAPER_ON_A_CPU, preset=Preset.PAPER, scored_share=0.125),
        Row("With the shared pass", _PAPER_ON_A_CPU | {"marking": "shared"}, preset=Preset.PAPER, scored_share=0.125),
    ],
    "knowledge": [Row("`roberta-fusion`", model="roberta-fusion", scored_share=0.125)],
}
