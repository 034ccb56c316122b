"""What every model does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from modeling.data.dataset import Prompt, TrainingData
from modeling.training.journal import Journal


class Model(ABC):
    @classmethod
    @abstractmethod
    def fit(cls, settings: Any, data: TrainingData, journal: Journal) -> Self: ...

    @abstractmethod
    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        """A score for each option of each prompt; higher is likelier."""

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    @classmethod
    @abstractmethod
    def load(cls, settings: Any, folder: Path) -> Self:
        """Needs nothing but the folder: no dataset and no download."""
