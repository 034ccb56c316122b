"""Precision, recall and F1."""

from typing import Self

from pydantic import BaseModel

from annotation.errors import RECORD_CONFIG


class Match(BaseModel):
    model_config = RECORD_CONFIG

    precision: float
    recall: float
    f1: float
    gold: int

    @classmethod
    def of(cls, matched: int, found: int, gold: int) -> Self:
        return cls(
            precision=matched / max(1, found),
            recall=matched / max(1, gold),
            f1=2 * matched / max(1, found + gold),
            gold=gold,
        )
