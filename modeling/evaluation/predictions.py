"""A model's answer to each question, as a run folder holds it. Imports no torch."""

import sys
from functools import lru_cache
from pathlib import Path

import numpy as np
from pydantic import BaseModel, ValidationError

from annotation.errors import RECORD_CONFIG, InputError, describe_validation_error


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
    chosen: int | None  # none, if the answer was unreadable
    answer: int


class Prediction(_Outcome):
    scores: list[float]
    explanation: Explanation | None = None


class PredictionsFile:
    """What was right, and any one line without the others."""

    def __init__(self, path: Path) -> None:
        self._path, self.ids, self.documents = path, list[str](), list[str]()
        starts, chosen, answers = [0], [], []
        with path.open("rb") as file:
            for number, line in enumerate(file, start=1):
                try:
                    outcome = _Outcome.model_validate_json(line)
                except ValidationError as error:
                    raise InputError(
                        f"{path}, line {number} is damaged: {describe_validation_error(error)}."
                    ) from error
                # Many runs' files are held at once, with the same names in each.
                self.ids.append(sys.intern(outcome.id))
                self.documents.append(sys.intern(outcome.document))
                starts.append(starts[-1] + len(line))
                chosen.append(-1 if outcome.chosen is None else outcome.chosen)
                answers.append(outcome.answer)
        self._starts, self.right, self.unreadable = np.array(starts), np.equal(chosen, answers), np.less(chosen, 0)

    def places(self, name: str, right: bool | None) -> list[int]:
        """Of the questions whose id or document holds `name`."""
        name, lines = name.strip().casefold(), zip(self.ids, self.documents, self.right.tolist(), strict=True)
        return [
            n for n, (*names, hit) in enumerate(lines) if name in " ".join(names).casefold() and right in (None, hit)
        ]

    def read(self, place: int) -> Prediction:
        with self._path.open("rb") as file:
            file.seek(self._starts[place])
            return Prediction.model_validate_json(file.readline())


def predictions_at(path: Path) -> PredictionsFile:
    return _remembered(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=512)
def _remembered(path: Path, changed_at: int) -> PredictionsFile:
    return PredictionsFile(path)
