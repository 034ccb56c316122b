"""Groups runs that differ only in seed and fold, and lines up their answers."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from annotation.errors import InputError
from modeling.catalog import find_model
from modeling.entry import Preset
from modeling.evaluation.accuracy import is_sampled
from modeling.evaluation.predictions import PredictionsFile, predictions_at
from modeling.leaderboard.records import QuestionScope, ScopeOffer
from modeling.training.run_folder import RunRecord, predictions_path


@dataclass(frozen=True)
class ScoredRun:
    name: str
    folder: Path
    record: RunRecord

    @property
    def answers(self) -> PredictionsFile:
        return predictions_at(predictions_path(self.folder, "test"))


@dataclass(frozen=True)
class Contender:
    key: str
    model: str
    detail: str
    runs: list[ScoredRun]

    def seeds_for(self, scope: QuestionScope) -> list[list[ScoredRun]]:
        """For each seed that covers the scope, a run for each fold. Of two alike the first counts, never the better."""
        seeds: dict[int, dict[int, ScoredRun]] = {}
        for run in self.runs:
            if run.record.scored_share >= scope.share:
                seeds.setdefault(run.record.settings["seed"], {}).setdefault(run.record.fold, run)
        whole = (folds for _, folds in sorted(seeds.items()) if folds.keys() >= set(scope.folds))
        return [[folds[fold] for fold in scope.folds] for folds in whole]


def contenders_of(runs: Iterable[ScoredRun], digest: str, names: Mapping[str, str]) -> list[Contender]:
    """`names` stand in for the paths that settings hold."""
    groups: dict[str, Contender] = {}
    trained_on: dict[int, str] = {}
    for run in runs:
        record = run.record
        if (
            record.dataset_digest != digest
            or trained_on.setdefault(record.fold, record.training_digest) != record.training_digest
        ):
            raise InputError(
                f"{run.name} was trained on another version of the dataset, so it cannot be ranked with it."
            )
        identity = json.dumps([record.model, record.settings | {"seed": 0}], sort_keys=True)
        key = hashlib.sha256(identity.encode()).hexdigest()[:12]
        if key not in groups:
            groups[key] = Contender(key, record.model, _detail(record, names), [])
        groups[key].runs.append(run)
    return list(groups.values())


def _detail(record: RunRecord, names: Mapping[str, str]) -> str:
    entry, preset = find_model(record.model), Preset(record.preset)
    usual, caveat = entry.settings(preset, {}).model_dump(), entry.settings(preset, record.settings).caveat
    changed = (
        f"{name}={names.get(value) or _without_folders(value)}"
        for name, value in record.settings.items()
        if name != "seed" and value not in (usual[name], caveat or usual[name])
    )
    has_own_preset = preset != Preset.CPU and entry.presets.get(preset)
    return ", ".join(filter(None, [f"{preset} preset" if has_own_preset else "", caveat, *changed]))


def _without_folders(value: object) -> object:
    return Path(value).name if isinstance(value, str) and Path(value).is_absolute() else value


def scopes_of(contenders: list[Contender]) -> list[ScopeOffer]:
    """Those on which some model is complete; first the one that ranks most models, on most questions."""
    scopes = set()
    for contender in contenders:
        for seed, share in {(run.record.settings["seed"], run.record.scored_share) for run in contender.runs}:
            own = (run.record for run in contender.runs if run.record.settings["seed"] == seed)
            folds = sorted({record.fold for record in own if record.scored_share >= share})
            scopes |= {QuestionScope(folds=tuple(part), share=share) for part in (folds, *([fold] for fold in folds))}
    offers = (ScopeOffer(scope=scope, models=sum(bool(c.seeds_for(scope)) for c in contenders)) for scope in scopes)
    return sorted(offers, key=lambda o: (-o.models, -len(o.scope.folds) * o.scope.share, o.scope.folds))


class AnswerSheet:
    """The scope's questions, and what every contender that covers them got right."""

    def __init__(self, contenders: list[Contender], scope: QuestionScope) -> None:
        self.scope = scope
        self.runs = {contender.key: seeds for contender in contenders if (seeds := contender.seeds_for(scope))}
        self.contenders = [contender for contender in contenders if contender.key in self.runs]
        if not self.contenders:
            raise InputError("No model has answered all of those questions.")
        first = self.runs[self.contenders[0].key][0]
        asked = [
            (fold, question, document)
            for fold, run in enumerate(first)
            for question, document in zip(run.answers.ids, run.answers.documents, strict=True)
            if run.record.scored_share == scope.share or is_sampled(question, scope.share)
        ]
        self._folds, self.ids, self.documents = (list(column) for column in zip(*asked, strict=True))
        # Each is (seeds, questions).
        self.right: dict[str, NDArray[np.bool_]] = {}
        self.unreadable: dict[str, NDArray[np.bool_]] = {}
        for key, seeds in self.runs.items():
            self.right[key], self.unreadable[key] = np.stack([self._marks(runs) for runs in seeds], axis=1)

    def run_for(self, key: str, question: int) -> ScoredRun:
        """With the first seed."""
        return self.runs[key][0][self._folds[question]]

    def _marks(self, runs: list[ScoredRun]) -> NDArray[np.bool_]:
        files = [run.answers for run in runs]
        places = {question: place for place, question in enumerate(q for file in files for q in file.ids)}
        if missing := set(self.ids) - places.keys():
            raise InputError(f"{runs[0].name} has no answer to {min(missing)}. Was the dataset's folder edited?")
        marks = np.concatenate([[file.right, file.unreadable] for file in files], axis=1)
        return marks[:, [places[question] for question in self.ids]]
