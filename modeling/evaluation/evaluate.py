"""Scores a model on one split of any dataset."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from annotation.errors import InputError
from annotation.folders import write_atomically
from annotation.questions.folder import read_documents
from annotation.questions.settings import Split
from modeling.catalog import find_model
from modeling.data.dataset import Example, by_text
from modeling.data.opening import is_mcnc, open_dataset
from modeling.entry import Preset
from modeling.evaluation.accuracy import Evaluation, choose, interval
from modeling.evaluation.predictions import Prediction
from modeling.interface import Model
from modeling.training.run_folder import MODEL_FOLDER, RunRecord, read_finished

_QUESTIONS_PER_CALL = 256


def load_model(folder: Path, knowledge: Path | None = None) -> tuple[Model, RunRecord]:
    """`knowledge` is where the run's knowledge base is now."""
    record = read_finished(folder)
    entry, moved = find_model(record.model), {"knowledge": str(knowledge)} if knowledge else {}
    model_type, settings = entry.model_type(), entry.settings(Preset.CPU, record.settings | moved)
    try:
        return model_type.load(settings, folder / MODEL_FOLDER), record
    except Exception as error:
        raise InputError(f"Cannot load the model in {folder / MODEL_FOLDER}: {error}") from error


def evaluate_run(
    folder: Path,
    data_path: Path,
    split: Split,
    predictions: Path | None = None,
    fold: int | None = None,
    knowledge: Path | None = None,
) -> Evaluation:
    """Unless a fold is named, a run is scored on its own wherever the dataset has it, as later versions do."""
    own = read_finished(folder).fold
    if fold is None:
        has_own = not is_mcnc(data_path) and any(own <= len(document.place) for document in read_documents(data_path))
        fold = own if has_own else 1
    examples = open_dataset(data_path, fold).examples(split)
    return evaluate_model(*load_model(folder, knowledge), split, examples, predictions)


def _calls(groups: Iterable[list[Example]]) -> Iterator[list[Example]]:
    """A text's questions stay together, and texts with few questions are joined."""
    call: list[Example] = []
    for group in groups:
        if len(call := call + group) >= _QUESTIONS_PER_CALL:
            yield call
            call = []
    if call:
        yield call


def evaluate_model(
    model: Model,
    record: RunRecord,
    split: Split,
    examples: list[Example],
    predictions: Path | None,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> Evaluation:
    texts, seed = by_text(examples), record.settings["seed"]
    answers: dict[Example, Prediction] = {}
    for call in _calls(texts.values()):
        report(len(answers), len(examples))
        for example, (row, explanation) in zip(call, model.explain([e.prompt for e in call]), strict=True):
            answers[example] = Prediction(
                id=example.id,
                document=example.prompt.text.id,
                chosen=choose(example, row, seed),
                answer=example.answer,
                scores=row,
                explanation=explanation if predictions else None,
            )
    scores = [answers[example].scores for example in examples]
    correct = [answers[example].chosen == example.answer for example in examples]
    if predictions:
        lines = (answers[example].model_dump_json(exclude_defaults=True, ensure_ascii=True) for example in examples)
        write_atomically(predictions, "".join(f"{line}\n" for line in lines))
    trained_on = set(record.training_texts)
    return Evaluation(
        model=record.model,
        split=split,
        accuracy=sum(correct) / len(examples),
        interval=interval([example.prompt.text.id for example in examples], correct),
        questions=len(examples),
        documents=len(texts),
        chance=1 / len(examples[0].prompt.options),
        ties=sum(row.count(max(row, default=0)) > 1 for row in scores) / len(examples),
        documents_seen_in_training=sum(text.fingerprint in trained_on for text in texts),
        unreadable=scores.count([]),
    )
