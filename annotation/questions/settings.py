"""The options of a dataset build."""

import re
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, Field, NonNegativeFloat, field_validator

from annotation.errors import InputError

Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = ("train", "validation", "test")

# A document's split in each fold; without folds, just its split.
Place = tuple[Split, ...]


class Recipe(StrEnum):
    BALANCED = "balanced"
    PAPER = "paper"


class LinkKinds(StrEnum):
    """Which links a chain may follow."""

    ALL = "all"
    TEMPORAL = "temporal"
    CAUSAL = "causal"


class BuildSettings(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    recipe: Recipe = Recipe.BALANCED
    split: tuple[NonNegativeFloat, NonNegativeFloat, NonNegativeFloat] = (70.0, 10.0, 20.0)
    folds: int = Field(0, ge=0, le=20, description="For cross-validation by document. 0 for a single split.")
    links: LinkKinds = LinkKinds.ALL
    sentence_gap: int | None = Field(None, ge=0, le=1000, description="Without it, 2 for `paper` and otherwise 1.")
    seed: int = Field(0, ge=0, lt=2**32)
    context_length: int = Field(4, ge=1, le=12)
    options: int = Field(5, ge=2, le=10)
    window_words: int = Field(1000, ge=1, le=10**7)
    max_per_step: int = Field(2, ge=1, le=20, description="Questions that share a last context event and an answer.")
    max_per_document: int = Field(1000, ge=1, le=100_000)

    @field_validator("split")
    @classmethod
    def _some_share(cls, split: tuple[float, float, float]) -> tuple[float, float, float]:
        if not any(split):
            raise ValueError("at least one share must be above zero")
        return split

    @field_validator("folds")
    @classmethod
    def _several_folds(cls, folds: int) -> int:
        if folds == 1:
            raise ValueError("cross-validation needs at least two folds")
        return folds

    @property
    def gap(self) -> int:
        """How many sentences apart consecutive chain events must lie."""
        if self.sentence_gap is None:
            return 2 if self.recipe is Recipe.PAPER else 1
        return self.sentence_gap


def parse_split(text: str) -> tuple[float, float, float]:
    number = r"\s*(\d*\.?\d+)\s*%?\s*"
    match = re.fullmatch("[:/,]".join([number] * 3), text)
    if match is None:
        raise InputError(f"Cannot read the split {text!r}. Give train, validation and test shares, as in 70:10:20.")
    return float(match[1]), float(match[2]), float(match[3])
