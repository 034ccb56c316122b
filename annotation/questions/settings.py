"""The options of a dataset build."""

import re
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, Field, NonNegativeFloat, field_validator

from annotation.errors import InputError

Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = ("train", "validation", "test")


class Recipe(StrEnum):
    BALANCED = "balanced"
    PAPER = "paper"


class BuildSettings(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    recipe: Recipe = Recipe.BALANCED
    split: tuple[NonNegativeFloat, NonNegativeFloat, NonNegativeFloat] = (70.0, 10.0, 20.0)
    seed: int = Field(0, ge=0, lt=2**32)
    context_length: int = Field(4, ge=1, le=12)
    options: int = Field(5, ge=2, le=10)
    window_words: int = Field(1000, ge=1)
    max_per_step: int = Field(2, ge=1, le=20, description="Questions that share a last context event and an answer.")
    max_per_document: int = Field(1000, ge=1, le=100_000)

    @field_validator("split")
    @classmethod
    def _some_share(cls, split: tuple[float, float, float]) -> tuple[float, float, float]:
        if not any(split):
            raise ValueError("at least one share must be above zero")
        return split

    @property
    def sentence_gap(self) -> int:
        """How many sentences apart consecutive chain events must lie."""
        return 2 if self.recipe is Recipe.PAPER else 1


def parse_split(text: str) -> tuple[float, float, float]:
    number = r"\s*(\d*\.?\d+)\s*%?\s*"
    match = re.fullmatch("[:/,]".join([number] * 3), text)
    if match is None:
        raise InputError(f"Cannot read the split {text!r}. Give train, validation and test shares, as in 70:10:20.")
    return float(match[1]), float(match[2]), float(match[3])
