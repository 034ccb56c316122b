"""A run folder. `run.json` says `finished` only once everything else is in place. Imports no torch."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from annotation.errors import RECORD_CONFIG, InputError
from annotation.folders import read_json_record, write_atomically
from modeling.evaluation.accuracy import Evaluation

FORMAT_VERSION = 1
RECORD_FILE = "run.json"
MODEL_FOLDER = "model"


class RunRecord(BaseModel):
    model_config = RECORD_CONFIG

    format_version: int = FORMAT_VERSION
    status: Literal["unfinished", "failed", "finished"] = "unfinished"
    error: str = ""
    model: str
    preset: str
    settings: dict[str, Any]
    dataset_digest: str
    fold: int = 1
    training_digest: str  # of the questions that were read, in case the folder was edited
    training_texts: list[str]  # fingerprints
    versions: dict[str, str]
    notes: list[str] = []
    figures: dict[str, float] = {}
    training_seconds: float = 0
    seconds: float = 0  # with scoring
    scored_share: float = 1  # of the validation and test questions
    evaluations: dict[str, Evaluation] = {}

    def write(self, folder: Path) -> None:
        write_atomically(folder / RECORD_FILE, f"{self.model_dump_json(indent=2)}\n")


def predictions_path(folder: Path, split: str) -> Path:
    return folder / f"predictions-{split}.jsonl"


def read_record(folder: Path) -> RunRecord | None:
    path = folder / RECORD_FILE
    if not path.is_file():
        return None
    record = read_json_record(path, RunRecord)
    if record.format_version > FORMAT_VERSION:
        raise InputError(f"{folder} has run format {record.format_version}. Upgrade DocSEP to read it.")
    return record


def read_finished(folder: Path) -> RunRecord:
    record = read_record(folder)
    if record is None:
        raise InputError(f"{folder} is not a run: it has no {RECORD_FILE}. Name a folder that `docsep train` wrote.")
    if record.status != "finished":
        cause = record.error or "Run the same `docsep train` command again to resume it."
        raise InputError(f"The run in {folder} did not finish. {cause}")
    return record
