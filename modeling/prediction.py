"""Ranks a document's events by how likely each is to come next after a chain."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Literal

from pydantic import BaseModel

from annotation.documents import Document
from annotation.errors import RECORD_CONFIG, InputError
from annotation.stages import Layer
from annotation.text import searchable
from modeling.batching import in_batches
from modeling.catalog import find_model
from modeling.data.dataset import Prompt, Text
from modeling.entry import Preset
from modeling.evaluation.evaluate import load_model
from modeling.extraction.folder import load_suggester, read_suggester
from modeling.extraction.word_list import WordList
from modeling.interface import Model
from modeling.training.run_folder import MODEL_FOLDER

EventSource = Literal["annotations", "tagger", "word list"]
_USUAL_CHAIN, _OPTIONS, _ROUNDS = 4, 5, 3
_IDS_SHOWN = 10


class PlacedEvent(BaseModel):
    model_config = RECORD_CONFIG

    id: str
    text: str
    start: int
    end: int


class RankedEvent(PlacedEvent):
    score: float


class NextEvents(BaseModel):
    model_config = RECORD_CONFIG

    document: str
    model: str
    events_from: EventSource
    seen_in_training: bool
    chain: list[PlacedEvent]
    ranking: list[RankedEvent]  # every other event, the likeliest first


class Predictor:
    def __init__(self, run: Path, tagger: Path | None = None, knowledge: Path | None = None) -> None:
        if tagger and read_suggester(tagger).layer is not Layer.SPANS:
            raise InputError(f"{tagger} holds a link extractor. Name a folder from `docsep suggest train spans`.")
        self._model, self._record = load_model(run, knowledge)
        self._run, self._tagger = run, load_suggester(tagger) if tagger else None

    def predict(self, document: Document, chain: Sequence[str] = ()) -> NextEvents:
        """`chain` names events by id or by their words. With none, it is the first four of the text."""
        source, text = self._with_events(document)
        if len(text.events) < 2:
            advice = "" if source != "word list" else " Annotate it, or train a tagger."
            raise InputError(
                f"{document.name} has {len(text.events)} events by the {source}, and 2 are needed.{advice}"
            )
        find_model(self._record.model).settings(Preset.CPU, self._record.settings).require_within_limits(text)
        context = tuple(_number(text, name) for name in chain) or tuple(range(min(_USUAL_CHAIN, len(text.events) - 1)))
        candidates = tuple(event for event in range(len(text.events)) if event not in context)
        if len(set(context)) < len(context) or not candidates:
            raise InputError("A chain names each event once, and leaves at least one to come next.")
        scores = _scores(self._model, Prompt(text, context, candidates))
        return NextEvents(
            document=document.name,
            model=self._record.model,
            events_from=source,
            seen_in_training=text.fingerprint in self._record.training_texts,
            chain=[PlacedEvent(**dict(text.events[event])) for event in context],
            ranking=[RankedEvent(**dict(text.events[event]), score=score) for event, score in scores],
        )

    def _with_events(self, document: Document) -> tuple[EventSource, Text]:
        if document.events:
            return "annotations", Text.of(document)
        if self._tagger:
            spans = [found.span for found in self._tagger.suggest(document).spans]
            return "tagger", Text.of(replace(document, spans=tuple(spans)))
        spans = WordList.load(self._run / MODEL_FOLDER).events_in(document.text)
        return "word list", Text.of(replace(document, spans=tuple(spans)))


def _number(text: Text, name: str) -> int:
    by_id = [number for number, event in enumerate(text.events) if event.id == name]
    found = by_id or [number for number, event in enumerate(text.events) if searchable(event.text) == searchable(name)]
    if len(found) == 1:
        return found[0]
    if not found:
        raise InputError(f"{text.id} has no event {name!r}.")
    choices = (f"{text.events[number].id} at {text.events[number].start}" for number in found[:_IDS_SHOWN])
    raise InputError(f"{text.id} has {len(found)} events {name!r}. Name one by its id: {', '.join(choices)}.")


def _scores(model: Model, prompt: Prompt) -> list[tuple[int, float]]:
    """The best first. A model that takes only a few options meets each event in three random sets of five, and the
    score is then the share of its rivals that the event beat."""
    if model.ranks_any_number:
        return sorted(zip(prompt.options, model.score([prompt])[0], strict=True), key=lambda item: -item[1])
    random, events, sets = Random(0), prompt.options, []
    for _ in range(_ROUNDS if len(events) > _OPTIONS else 1):
        drawn = random.sample(events, len(events))
        filled = drawn + drawn[: -len(drawn) % min(_OPTIONS, len(drawn))]
        sets += [replace(prompt, options=tuple(options)) for options in in_batches(filled, _OPTIONS)]
    wins, own = defaultdict[int, list[float]](list), defaultdict[int, list[float]](list)
    for offered, row in zip(sets, model.score(sets), strict=True):
        for event, score in zip(offered.options, row, strict=False):
            wins[event].append(
                (sum(score > other for other in row) + (row.count(score) - 1) / 2) / max(1, len(row) - 1)
            )
            own[event].append(score)
    if not wins:
        raise InputError("None of the model's answers could be read.")
    ranked = sorted(events, key=lambda event: (-fmean(wins[event] or [0]), -fmean(own[event] or [0])))
    return [(event, fmean(wins[event] or [0])) for event in ranked]
