"""Which runs a leaderboard needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from annotation.errors import InputError
from modeling.catalog import find_model
from modeling.config import Settings
from modeling.entry import Entry, Preset

MAX_RUNS = 2000


@dataclass(frozen=True)
class PlannedRun:
    entry: Entry
    overrides: Mapping[str, Any]
    settings: Settings
    fold: int


def plan_runs(
    models: Sequence[str], preset: Preset, seeds: int, folds: Sequence[int], assignments: Mapping[str, Any]
) -> list[PlannedRun]:
    """Seeds count from 0. A key is MODEL.SETTING, or SETTING for every model that has it.

    Every model has its first run before any has its second, so a table fills early.
    """
    entries = list({entry.name: entry for entry in map(find_model, models)}.values())
    if not 0 < (runs := len(entries) * seeds * len(set(folds))) <= MAX_RUNS:
        raise InputError(f"That makes {runs:,} runs. Choose models, seeds and folds for 1 to {MAX_RUNS:,}.")
    own = _by_model(entries, assignments)
    return [
        PlannedRun(entry, (overrides := own[entry.name] | {"seed": seed}), entry.settings(preset, overrides), fold)
        for seed in range(seeds)
        for fold in sorted(set(folds))
        for entry in entries
    ]


def _by_model(entries: list[Entry], assignments: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    own: dict[str, dict[str, Any]] = {entry.name: {} for entry in entries}
    for key in sorted(assignments, key=lambda key: "." in key):
        model, _, name = key.rpartition(".")
        if name == "seed":
            raise InputError("A leaderboard sets `seed` itself. Choose the number of seeds instead.")
        chosen = [e for e in entries if model.lower() in ("", e.name) and name in e.settings_type.model_fields]
        if not chosen:
            raise InputError(f"None of the chosen models has the setting {key!r}. Write SETTING or MODEL.SETTING.")
        for entry in chosen:
            own[entry.name][name] = assignments[key]
    return own
