"""A model's answer to each question, as a run folder holds it. Imports no torch."""

from pathlib import Path

from pydantic import BaseModel

from annotation.errors import RECORD_CONFIG


class AttendedTriple(BaseModel):
    event: int  # that retrieved it, counting through the context and then the options
    head: str
    relation: str
    tail: str
    weights: list[float | None]  # the attention that each option pays it; none where it is another option's


class Explanation(BaseModel):
    context: list[str]
    options: list[str]
    triples: list[AttendedTriple]


class _Outcome(BaseModel):
    model_config = RECORD_CONFIG

    id: str
    document: str
    chosen: int
    answer: int


class Prediction(_Outcome):
    scores: list[float]
    explanation: Explanation | None = None


class PredictionsFile:
    """Reads any one line without the others."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines: list[tuple[int, str, bool]] = []
        with path.open("rb") as file:
            start = 0
            for line in file:
                outcome = _Outcome.model_validate_json(line)
                names = f"{outcome.id} {outcome.document}".casefold()
                self._lines.append((start, names, outcome.chosen == outcome.answer))
                start += len(line)

    def places(self, name: str, right: bool | None) -> list[int]:
        """Of the questions whose id or document holds `name`."""
        name = name.strip().casefold()
        return [start for start, names, is_right in self._lines if name in names and right in (None, is_right)]

    def read(self, place: int) -> Prediction:
        with self._path.open("rb") as file:
            file.seek(place)
            return Prediction.model_validate_json(file.readline())
