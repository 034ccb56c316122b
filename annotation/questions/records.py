"""The records of a dataset folder, shared by the code that writes it and the code that reads it."""

from pydantic import BaseModel, model_validator

from annotation.meanings import Meaning
from annotation.questions.settings import BuildSettings, Split

FORMAT_VERSION = 1
MANIFEST_FILE = "manifest.json"
DOCUMENTS_FILE = "documents.jsonl"
GRAPHS_FILE = "graphs.jsonl"


class Question(BaseModel):
    id: str
    document: str
    context: list[str]
    options: list[str]
    answer: int
    unordered: bool = False  # some distractor's order is unknown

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
    id: str
    start: int
    end: int
    text: str = ""
    arguments: list[ArgumentText] = []


class DatasetDocument(BaseModel):
    id: str
    split: Split
    text: str
    events: list[Mention]
    times: list[Mention] = []


class GoldLink(BaseModel):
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
