"""Scores a model on one split of any dataset."""

import json
from collections.abc import Callable
from pathlib import Path

from annotation.errors import InputError
from annotation.folders import write_atomically
from annotation.questions.folder import read_documents
from annotation.questions.settings import Split
from modeling.catalog import Preset, find_model
from modeling.data.dataset import DatasetFolder, Example, by_text
from modeling.evaluation.accuracy import Evaluation, choose, interval
from modeling.interface import Model
from modeling.training.run_folder import MODEL_FOLDER, RunRecord, read_finished


def load_model(folder: Path) -> tuple[Model, RunRecord]:
    record = read_finished(folder)
    entry = find_model(record.model)
    model_type, settings = entry.model_type(), entry.settings(Preset.CPU, record.settings)
    try:
        return model_type.load(settings, folder / MODEL_FOLDER), record
    except Exception as error:
        raise InputError(f"Cannot load the model in {folder / MODEL_FOLDER}: {error}") from error


def evaluate_run(
    folder: Path, data_path: Path, split: Split, predictions: Path | None = None, fold: int | None = None
) -> Evaluation:
    """Unless a fold is named, a run is scored on its own wherever the dataset has it, as later versions do."""
    own = read_finished(folder).fold
    if fold is None:
        fold = own if any(own <= len(document.place) for document in read_documents(data_path)) else 1
    examples = DatasetFolder(data_path, fold).examples(split)
    return evaluate_model(*load_model(folder), split, examples, predictions)


def evaluate_model(
    model: Model,
    record: RunRecord,
    split: Split,
    examples: list[Example],
    predictions: Path | None,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> Evaluation:
    texts = by_text(examples)
    scored: dict[Example, list[float]] = {}
    for group in texts.values():
        report(len(scored), len(examples))
        scored.update(zip(group, model.score([example.prompt for example in group]), strict=True))
    scores = [scored[example] for example in examples]
    chosen = [choose(example, row, record.settings["seed"]) for example, row in zip(examples, scores, strict=True)]
    correct = [choice == example.answer for example, choice in zip(examples, chosen, strict=True)]
    if predictions:
        lines = (
            json.dumps({"id": example.id, "scores": row, "chosen": choice, "answer": example.answer}) + "\n"
            for example, row, choice in zip(examples, scores, chosen, strict=True)
        )
        write_atomically(predictions, "".join(lines))
    trained_on = set(record.training_texts)
    return Evaluation(
        model=record.model,
        split=split,
        accuracy=sum(correct) / len(examples),
        interval=interval([example.prompt.text.id for example in examples], correct),
        questions=len(examples),
        documents=len(texts),
        chance=1 / len(examples[0].prompt.options),
        ties=sum(row.count(max(row)) > 1 for row in scores) / len(examples),
        documents_seen_in_training=sum(text.fingerprint in trained_on for text in texts),
    )
