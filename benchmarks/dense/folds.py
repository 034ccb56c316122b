"""Trains one row on one fold, on one core, and keeps what it got right."""

import hashlib
import time
from pathlib import Path
from random import Random

import torch
from pydantic import BaseModel

from annotation.folders import write_atomically
from benchmarks.dense.tables import Row
from modeling.catalog import find_model
from modeling.data.dataset import DatasetFolder, TrainingData
from modeling.evaluation.accuracy import choose
from modeling.training.journal import Journal


class Answer(BaseModel):
    document: str
    right: bool


class Outcome(BaseModel):
    seconds: float  # of processor time, in training and validation
    validation: float  # of the kept checkpoint
    validation_questions: int
    test: dict[str, Answer]


def run_fold(row: Row, data_path: Path, fold: int) -> Outcome:
    """A fold that was finished with the same settings is not trained again."""
    entry = find_model(row.model)
    settings, dataset = entry.settings(row.preset, row.overrides), DatasetFolder(data_path, fold)
    key = hashlib.sha256(f"{dataset.digest} {settings!r} {row.scored_share}".encode()).hexdigest()[:12]
    folder = data_path.with_name(f"{row.model}-{key}-{fold}")
    if (path := folder / "outcome.json").exists():
        return Outcome.model_validate_json(path.read_bytes())

    torch.set_num_threads(1)
    folder.mkdir(exist_ok=True)
    data, journal, started = TrainingData(dataset), Journal(folder), time.process_time()
    model = entry.model_type().fit(settings, data, journal)
    seconds = time.process_time() - started

    def answers(split: str) -> dict[str, Answer]:
        everything = data.validation if split == "validation" else dataset.examples("test")
        examples = [example for example in everything if Random(example.id).random() < row.scored_share]
        return {
            example.id: Answer(document=example.prompt.text.id, right=choose(example, scores, 0) == example.answer)
            for example, scores in zip(examples, model.score([example.prompt for example in examples]), strict=True)
        }

    validation = answers("validation").values()
    outcome = Outcome(
        seconds=seconds,
        validation=sum(answer.right for answer in validation) / len(validation),
        validation_questions=len(validation),
        test=answers("test"),
    )
    write_atomically(path, outcome.model_dump_json())
    journal.tidy()
    return outcome
