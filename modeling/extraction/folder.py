"""The folder of a trained tagger or link extractor. Imports no torch."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic import BaseModel

from annotation.errors import RECORD_CONFIG, InputError
from annotation.folders import read_json_record
from annotation.stages import Layer
from modeling.entry import Preset
from modeling.evaluation.matches import Match
from modeling.extraction.interface import Suggester
from modeling.extraction.settings import suggester_settings
from modeling.training.run_folder import MODEL_FOLDER

FORMAT_VERSION = 1
RECORD_FILE = "suggester.json"
RUNS_FILE = "word-runs.npz"  # hashes, by which a copy of a training document is known


class SuggesterRecord(BaseModel):
    model_config = RECORD_CONFIG

    format_version: int = FORMAT_VERSION
    is_finished: bool = False
    layer: Layer
    settings: dict[str, Any]
    gold_digest: str
    texts: list[str]  # the digests of all that it was given, the held-out ones too
    held_out: int
    scores: dict[str, Match] = {}  # on those
    notes: list[str] = []
    seconds: float = 0


def suggester_type(layer: Layer) -> type[Suggester]:
    return resolve_name(f"modeling.extraction.{'tagger:Tagger' if layer is Layer.SPANS else 'linker:Linker'}")


def read_suggester(folder: Path) -> SuggesterRecord:
    if not (folder / RECORD_FILE).is_file():
        raise InputError(f"{folder} has no {RECORD_FILE}. Name a folder that `docsep suggest train` wrote.")
    record = read_json_record(folder / RECORD_FILE, SuggesterRecord)
    if record.format_version > FORMAT_VERSION:
        raise InputError(f"{folder} has format {record.format_version}. Upgrade DocSEP to read it.")
    return record


def load_suggester(folder: Path) -> Suggester:
    if not (record := read_suggester(folder)).is_finished:
        raise InputError(f"The training in {folder} did not finish. Run the same command again to resume it.")
    settings = suggester_settings(record.layer, Preset.CPU, record.settings)
    try:
        return suggester_type(record.layer).load(record.layer, settings, folder / MODEL_FOLDER)
    except Exception as error:
        raise InputError(f"Cannot load the model in {folder / MODEL_FOLDER}: {error}") from error
