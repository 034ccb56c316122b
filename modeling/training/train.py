"""Trains a model into a run folder, or resumes an interrupted run there."""

import platform
import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from functools import partial
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from annotation.errors import DISK_FULL, InputError
from annotation.folders import require_unused
from annotation.questions.settings import Split
from modeling.config import Settings
from modeling.data.dataset import Example, TrainingData, by_text
from modeling.data.opening import open_dataset
from modeling.entry import Entry, Preset
from modeling.evaluation.accuracy import is_sampled
from modeling.evaluation.evaluate import evaluate_model
from modeling.extraction.word_list import WordList
from modeling.training.journal import Journal, Progress
from modeling.training.run_folder import MODEL_FOLDER, RunRecord, predictions_path, read_record

_LIBRARIES = (
    "docsep",
    "torch",
    "transformers",
    "accelerate",
    "torch-geometric",
    "pot",
    "tantivy",
    "simplemma",
    "gensim",
    "numpy",
)
_DISK_FULL = re.compile("No space left on device|Disk quota exceeded")
_OUT_OF_MEMORY = re.compile("out of memory|can't allocate memory|MemoryError|SIGKILL")


def train(
    entry: Entry,
    data_path: Path,
    folder: Path,
    preset: Preset,
    overrides: Mapping[str, Any],
    test: bool = False,
    listener: Callable[[Progress], None] | None = None,
    fold: int = 1,
    scored_share: float = 1,
) -> RunRecord:
    """With `test`, the chosen checkpoint is scored once on the test split."""
    settings = entry.settings(preset, overrides)
    settings.require_available()
    dataset = open_dataset(data_path, fold)
    data = TrainingData(dataset)
    held_out: dict[Split, list[Example]] = {"validation": data.validation}
    if test:
        held_out["test"] = dataset.examples("test")
    held_out = {split: [e for e in all_of if is_sampled(e.id, scored_share)] for split, all_of in held_out.items()}
    if test and not held_out["test"]:
        raise InputError(f"A sample of {scored_share:g} leaves no test question. Choose a larger one.")
    for text in by_text(chain(data.train, *held_out.values())):
        settings.require_within_limits(text)
    record = RunRecord(
        model=entry.name,
        preset=preset,
        settings=settings.model_dump(),
        dataset_digest=dataset.digest,
        fold=fold,
        scored_share=scored_share,
        training_digest=data.digest(),
        training_texts=sorted(text.fingerprint for text in data.texts),
        versions={"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES},
    )
    if read_record(folder) is None:
        require_unused(folder)
        folder.mkdir(parents=True, exist_ok=True)
        record.write(folder)
    journal = Journal(folder, listener)
    with alone_in(folder):
        finished = _already_finished(folder, record, journal)
        return finished or _fill(folder, record, entry, settings, data, held_out, journal)


def alone_in(folder: Path) -> AbstractContextManager[object]:
    try:
        return FileLock(folder / ".lock", timeout=0).acquire()
    except Timeout as error:
        raise InputError(f"Another process is training in {folder}. Wait for it, or name another folder.") from error


def _already_finished(folder: Path, wanted: RunRecord, journal: Journal) -> RunRecord | None:
    """Refuses to mix two runs in one folder. An attempt that saved nothing may be replaced."""
    earlier = read_record(folder)
    if earlier is None or (earlier.status != "finished" and not journal.checkpoint_path.exists()):
        return None
    for aspect, differs in (
        ("another model", earlier.model != wanted.model),
        ("other settings", earlier.settings != wanted.settings),
        ("another sample", earlier.scored_share != wanted.scored_share),
        ("another dataset or fold", earlier.training_digest != wanted.training_digest),
    ):
        if differs:
            raise InputError(f"{folder} holds a run with {aspect}. Repeat its command, or name a new folder.")
    return earlier if earlier.status == "finished" else None


def _fill(
    folder: Path,
    record: RunRecord,
    entry: Entry,
    settings: Settings,
    data: TrainingData,
    held_out: dict[Split, list[Example]],
    journal: Journal,
) -> RunRecord:
    record.write(folder)
    try:
        journal.report("Loading the model")
        model = entry.model_type().fit(settings, data, journal)
        record.training_seconds = journal.seconds
        journal.report("Saving the model")
        (folder / MODEL_FOLDER).mkdir(exist_ok=True)
        model.save(folder / MODEL_FOLDER)
        WordList.of(data.texts).save(folder / MODEL_FOLDER)
        for split, examples in held_out.items():
            if examples:
                report = partial(journal.report, f"Scoring the {split} split")
                predictions = predictions_path(folder, split)
                record.evaluations[split] = evaluate_model(model, record, split, examples, predictions, report)
    except Exception as error:
        cause = cause_of(error, settings)
        with suppress(OSError):  # with the disk full, the cause must still be told
            journal.log(cause)
            record.model_copy(update={"status": "failed", "error": cause, "evaluations": {}}).write(folder)
        raise InputError(cause) from error
    record.status, record.notes, record.figures = "finished", journal.notes, journal.figures
    record.seconds = journal.seconds
    journal.log("Finished")
    record.write(folder)
    journal.tidy()
    return record


def cause_of(error: Exception, settings: Settings) -> str:
    if isinstance(error, InputError):
        return str(error)
    # torch and safetensors report a full disk in words of their own.
    if any(_DISK_FULL.search(str(cause)) for cause in (error, error.__context__)):
        return DISK_FULL
    # torch has a class for this on CUDA alone, and another process's error arrives as text.
    if isinstance(error, MemoryError) or _OUT_OF_MEMORY.search(str(error)):
        return f"Training ran out of memory. {settings.memory_advice()}"
    return f"Training crashed. {type(error).__name__}: {error}"


def advice_if_killed(settings: Settings) -> str:
    return f"If nobody stopped it, memory ran out. {settings.memory_advice()}"
