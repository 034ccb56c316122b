"""Trains a tagger or a link extractor into a folder, or resumes an interrupted training there."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from scipy.sparse import save_npz

from annotation.documents import Document
from annotation.errors import InputError
from annotation.folders import require_unused, write_atomically
from annotation.meanings import MeaningTable
from annotation.questions.copies import find_copies, five_word_runs
from annotation.stages import Layer
from annotation.text import text_digest
from modeling.entry import Preset
from modeling.extraction.folder import RECORD_FILE, RUNS_FILE, SuggesterRecord, read_suggester, suggester_type
from modeling.extraction.settings import suggester_settings
from modeling.training.journal import Journal, Progress
from modeling.training.run_folder import MODEL_FOLDER
from modeling.training.train import alone_in, cause_of

_HELD_OUT_SHARE, _FEWEST_TO_HOLD_OUT, _MOST_HELD_OUT = 0.1, 5, 50


def by_meaning(document: Document, meanings: MeaningTable) -> Document:
    return replace(document, links=tuple(replace(link, label=meanings[link.label].value) for link in document.links))


def teach(
    layer: Layer,
    documents: Iterable[Document],
    meanings: MeaningTable,
    folder: Path,
    preset: Preset,
    overrides: Mapping[str, Any],
    listener: Callable[[Progress], None] | None = None,
) -> SuggesterRecord:
    """Documents with no event or time are taken to be unannotated, and are left out."""
    settings = suggester_settings(layer, preset, overrides)
    marked = (replace(d, links=()) if layer is Layer.SPANS else d for d in documents if d.events or d.times)
    gold = [by_meaning(document, meanings) for document in marked]
    if not gold:
        raise InputError("No document has an event or a time to learn from.")
    training, held_out = hold_out(gold, settings.seed)
    gold = training + held_out
    record = SuggesterRecord(
        layer=layer,
        settings=settings.model_dump(),
        gold_digest=hashlib.sha256(
            b"".join(sorted(hashlib.sha256(repr(d).encode()).digest() for d in gold))
        ).hexdigest(),
        texts=[text_digest(document.text) for document in gold],
        held_out=len(held_out),
    )
    if not (folder / RECORD_FILE).exists():
        require_unused(folder)
        folder.mkdir(parents=True, exist_ok=True)
        _write(record, folder)
    with alone_in(folder):
        earlier, journal = read_suggester(folder), Journal(folder, listener)
        is_same = (earlier.layer, earlier.settings, earlier.gold_digest) == (layer, record.settings, record.gold_digest)
        if not is_same and (earlier.is_finished or journal.checkpoint_path.exists()):
            raise InputError(f"{folder} holds a model with other settings or documents. Name a new folder.")
        if earlier.is_finished:
            return earlier
        _write(record, folder)
        try:
            journal.report("Loading the model")
            model = suggester_type(layer).fit(layer, settings, training, held_out, journal)
            journal.report("Saving the model")
            (folder / MODEL_FOLDER).mkdir(exist_ok=True)
            model.save(folder / MODEL_FOLDER)
            save_npz(folder / RUNS_FILE, five_word_runs([document.text for document in gold]))
            record.scores = model.evaluate(held_out) if held_out else {}
        except Exception as error:
            raise InputError(cause_of(error, settings)) from error
        record.is_finished, record.notes, record.seconds = True, journal.notes, journal.seconds
        _write(record, folder)
        journal.tidy()
    return record


def hold_out(gold: list[Document], seed: int) -> tuple[list[Document], list[Document]]:
    """The documents to train on, and the others. Copies stay together, and the order given changes nothing."""
    gold = sorted(gold, key=lambda document: (text_digest(document.text), document.name))
    group_of = find_copies([document.text for document in gold])
    groups = list(dict.fromkeys(group_of))
    size = min(_MOST_HELD_OUT, max(1, round(_HELD_OUT_SHARE * len(groups)))) * (len(groups) >= _FEWEST_TO_HOLD_OUT)
    held = set(Random(seed).sample(groups, size))
    placed = list(zip(gold, group_of, strict=True))
    return [d for d, group in placed if group not in held], [d for d, group in placed if group in held]


def _write(record: SuggesterRecord, folder: Path) -> None:
    write_atomically(folder / RECORD_FILE, f"{record.model_dump_json(indent=2)}\n")
