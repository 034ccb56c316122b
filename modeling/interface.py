"""What every model does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from modeling.data.dataset import Prompt, TrainingData
from modeling.evaluation.predictions import Explanation
from modeling.training.journal import Journal


class Model(ABC):
    @property
    def ranks_any_number(self) -> bool:
        """Whether one prompt can offer all of a document's events."""
        return True

    @classmethod
    @abstractmethod
    def fit(cls, settings: Any, data: TrainingData, journal: Journal) -> Self: ...

    @abstractmethod
    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        """A score for each option of each prompt; higher is likelier. None at all means an unreadable answer."""

    def explain(self, prompts: Sequence[Prompt]) -> list[tuple[list[float], Explanation | None]]:
        """The same scores, each with what it rests on if the model can say."""
        return [(scores, None) for scores in self.score(prompts)]

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    @classmethod
    @abstractmethod
    def load(cls, settings: Any, folder: Path) -> Self:
        """Needs no dataset and no download."""
