"""A leaderboard, as the pages, the command and the exports get it."""

from pydantic import BaseModel

from annotation.errors import RECORD_CONFIG
from modeling.entry import Family


class _Record(BaseModel):
    model_config = RECORD_CONFIG


class QuestionScope(_Record, frozen=True):
    """The test questions of these folds, or a sample of them."""

    folds: tuple[int, ...]
    share: float

    def holds(self, other: "QuestionScope") -> bool:
        return set(self.folds) >= set(other.folds) and self.share >= other.share


class ScopeOffer(_Record):
    scope: QuestionScope
    models: int


class Slice(_Record):
    name: str
    questions: int
    accuracy: float
    interval: tuple[float, float]


class Deficit(_Record):
    """A model's accuracy minus that of the best, on the same questions."""

    difference: float
    interval: tuple[float, float]
    p: float
    adjusted_p: float


class RankedModel(_Record):
    key: str
    model: str
    detail: str  # what sets it apart from the model's defaults
    family: Family
    runs: list[str]
    seeds: int
    accuracy: float
    interval: tuple[float, float]
    seed_deviation: float | None
    against_best: Deficit | None
    training_seconds: float  # of one run, on average
    unreadable: float  # the share of its answers
    by_length: list[Slice]
    by_link: list[Slice]


class UnrankedModel(_Record):
    model: str
    detail: str


class Yardstick(_Record):
    """Measured on questions of its own: all of the folds', or those that people checked."""

    name: str
    accuracy: float
    questions: int


class Leaderboard(_Record):
    dataset_digest: str
    scope: QuestionScope
    scopes: list[ScopeOffer]
    questions: int
    documents: int
    rows: list[RankedModel]
    unranked: list[UnrankedModel]  # they have not answered all of these questions
    rules: list[Yardstick]
    people: list[Yardstick]
