"""The records of a dataset folder, shared by the code that writes it and the code that reads it."""

from typing import Literal

from pydantic import BaseModel, Field, model_validator

from annotation.errors import RECORD_CONFIG
from annotation.meanings import Meaning
from annotation.questions.settings import BuildSettings, Place, Recipe, Split

FORMAT_VERSION = 1
MANIFEST_FILE = "manifest.json"
CARD_FILE = "README.md"
DOCUMENTS_FILE = "documents.jsonl"
GRAPHS_FILE = "graphs.jsonl"


class ChainStep(BaseModel):
    """The links, by their ids in the graphs file, that put two neighbours of a chain in order."""

    source: str
    target: str
    links: list[str]


class Dismissal(BaseModel):
    """A distractor precedes the last context event, follows the answer, or shares no ancestor with the chain."""

    option: str
    reason: Literal["earlier", "later", "unrelated"]
    links: list[str]


class Justification(BaseModel):
    steps: list[ChainStep] = []  # the last leads to the answer
    distractors: list[Dismissal] = []


class Question(BaseModel):
    id: str
    document: str
    context: list[str]
    options: list[str]
    answer: int
    unordered: bool = False  # some distractor's order is unknown
    justification: Justification = Justification()

    @model_validator(mode="after")
    def _answerable(self) -> "Question":
        if not self.context:
            raise ValueError("the context is empty")
        if not 0 <= self.answer < len(self.options):
            raise ValueError(f"the answer {self.answer} is not one of the {len(self.options)} options")
        return self


class ArgumentText(BaseModel):
    role: str
    text: str


class Mention(BaseModel):
    model_config = RECORD_CONFIG

    id: str
    start: int
    end: int
    text: str = ""
    arguments: list[ArgumentText] = []


class Origin(BaseModel):
    title: str = ""
    url: str = ""
    licence: str = ""
    provenance: str = ""


class DatasetDocument(BaseModel):
    id: str
    split: Split
    folds: list[Split] = []  # its split in each fold, the first being `split`
    text: str
    events: list[Mention]
    times: list[Mention] = []
    origin: Origin = Origin()

    @property
    def place(self) -> Place:
        return tuple(self.folds or [self.split])


class GoldLink(BaseModel):
    id: str = ""
    source: str
    target: str
    label: str
    meaning: Meaning


class GoldGraph(BaseModel):
    document: str
    links: list[GoldLink]


class SplitSummary(BaseModel):
    documents: int
    questions: int
    rules: dict[str, float]  # the accuracy of each cheap rule
    in_text_order: float | None
    unordered: float | None
    mean_extent: float | None = None  # in words, between a chain's outermost events in the text
    extents: list[int] = []  # questions in each of the manifest's `distance_bins`
    answer_distances: list[int] = []  # the same, from the last context event to the answer


class CorpusCounts(BaseModel):
    """The rows of the DocScript paper's Table 2. Chains have the length, steps and sentence gap of the settings."""

    documents: int = 0
    words: int = 0
    events: int = 0
    times: int = 0
    temporal_links: int = 0
    causal_links: int = 0
    chains: int = 0
    temporal_chains: int = 0
    causal_chains: int = 0

    def __add__(self, other: "CorpusCounts") -> "CorpusCounts":
        return CorpusCounts(**{name: count + getattr(other, name) for name, count in self})


class Placed(BaseModel):
    """Where an earlier version had a document."""

    id: str
    digest: str
    place: list[Split]


class Credits(BaseModel, extra="forbid", str_strip_whitespace=True):
    """What only the dataset's maker knows."""

    title: str = Field("", max_length=200)
    sources: str = Field("", max_length=4000)
    licence: str = Field("", max_length=4000)
    labelled_by: str = Field("", max_length=4000)


class AgreementRow(BaseModel):
    name: str
    kappa: float | None
    units: int
    unit: str


class Background(BaseModel):
    credits: Credits = Credits()
    labelling: list[str] = []  # what the project's records say
    agreement: list[AgreementRow] = []


class CheckSummary(BaseModel):
    """How two people answered some questions of a split, and how many were left out for it."""

    split: Split
    checked: int
    ambiguous: int
    kappa: float | None
    accuracy: float  # on all checked questions, the ambiguous ones included
    parent_digest: str


class Manifest(BaseModel):
    format_version: int
    options: BuildSettings
    seed: int
    meanings: dict[str, Meaning]
    sources_digest: str
    digest: str
    source_documents: int
    counts: dict[Split, int]
    audit: dict[Split, SplitSummary]
    without_questions: dict[str, str]
    contradictions: dict[str, list[list[str]]]
    unknown_labels: dict[str, int]
    provenance: list[str]
    checks: list[CheckSummary] = []
    fold_audit: list[SplitSummary] = []  # each fold's test questions
    statistics: dict[Split, CorpusCounts] = {}
    distance_bins: list[int] = []  # where each starts
    licences: dict[str, int] = {}  # documents under each; the empty one is unknown
    background: Background = Background()
    kept_splits: bool = False
    retired: list[Placed] = []  # so that they return to their split if they return at all


class Forecast(BaseModel):
    audit: dict[Split, SplitSummary]
    without_questions: dict[str, str]
    refusal: str  # why no dataset would be made


class Forecasts(BaseModel):
    source_documents: int
    recipes: dict[Recipe, Forecast]
