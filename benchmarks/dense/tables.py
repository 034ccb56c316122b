"""What each table trains. Every row is compared with its table's first."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from benchmarks.dense.data import FOLDS, public_knowledge
from modeling.entry import Preset


@dataclass(frozen=True)
class Row:
    title: str
    overrides: dict[str, Any] = field(default_factory=dict)
    model: str = "docscript"
    preset: Preset = Preset.CPU
    scored_share: float = 1.0  # of the questions, for rows that need a pass for each

    def with_knowledge(self, out: Path) -> "Row":
        """A row that adds the training graphs adds them to the public knowledge."""
        if "with_training_graphs" not in self.overrides:
            return self
        return replace(self, overrides=self.overrides | {"knowledge": str(public_knowledge(out))})


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    folds: Sequence[int] = FOLDS
    recipe: str = "balanced"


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

_SHORT_ROBERTA = {"steps": 150, "validate_every": 150, "validation_questions": 1}
_ALL_KNOWLEDGE = _SHORT_ROBERTA | {"with_training_graphs": True}


def _knowledge_table(recipe: str, share: float) -> Table:
    rows = [
        Row("`roberta`", _SHORT_ROBERTA, "roberta"),
        *(Row(f"`{name}`", _ALL_KNOWLEDGE, name) for name in ("roberta-tail", "roberta-template", "roberta-fusion")),
        Row("The same with random triples", _ALL_KNOWLEDGE | {"random_triples": True}, "roberta-fusion"),
    ]
    return Table([replace(row, scored_share=share) for row in rows], folds=[1], recipe=recipe)


TABLES = {
    "accuracy": Table(
        [
            Row("`docscript`"),
            Row("The same encoder alone", _NO_PAPER_PARTS | _NO_ADDITIONS),
            Row("Without our additions", _NO_ADDITIONS | {"read_trigger": False}),
            Row("`pmi`", model="pmi"),
        ]
    ),
    "ablations": Table(
        [
            Row("Every part", _EVERY_PART),
            Row("Without instruction tuning", _EVERY_PART | {"instruction_steps": 0}),
            Row("Without the U-Net", _EVERY_PART | {"unet": False}),
            Row("Without the transport loss", _EVERY_PART | {"script_weight": 1}),
        ]
    ),
    "paper": Table(
        [
            Row("As in the paper", _PAPER_ON_A_CPU, preset=Preset.PAPER, scored_share=0.125),
            Row(
                "With the shared pass", _PAPER_ON_A_CPU | {"marking": "shared"}, preset=Preset.PAPER, scored_share=0.125
            ),
        ]
    ),
    "knowledge": _knowledge_table("balanced", 0.25),
    "knowledge-paper-recipe": _knowledge_table("paper", 0.5),
}
