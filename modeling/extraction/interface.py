"""What the tagger and the link extractor both do. Imports no torch."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from annotation.documents import Document
from annotation.stages import Layer
from annotation.suggestions import Suggestions
from modeling.evaluation.matches import Match
from modeling.training.journal import Journal


class Suggester(ABC):
    """Links are labelled with their meanings, in what it is given and in what it suggests."""

    @classmethod
    @abstractmethod
    def fit(
        cls, layer: Layer, settings: Any, training: Sequence[Document], held_out: Sequence[Document], journal: Journal
    ) -> Self: ...

    @abstractmethod
    def suggest(self, document: Document) -> Suggestions:
        """It reads no link, and the tagger no span."""

    @abstractmethod
    def evaluate(self, documents: Sequence[Document]) -> dict[str, Match]: ...

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    @classmethod
    @abstractmethod
    def load(cls, layer: Layer, settings: Any, folder: Path) -> Self: ...
