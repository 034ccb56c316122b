"""A leaderboard on files: a folder of run folders, with the table beside them."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path

from annotation.errors import InputError
from annotation.folders import write_atomically
from annotation.questions.browsing import DatasetIndex
from annotation.questions.folder import read_manifest
from annotation.questions.records import GRAPHS_FILE, MANIFEST_FILE, Manifest
from modeling.entry import Preset
from modeling.leaderboard.contenders import AnswerSheet, ScoredRun, contenders_of, scopes_of
from modeling.leaderboard.export import FORMATS
from modeling.leaderboard.plan import PlannedRun
from modeling.leaderboard.ranking import rank
from modeling.leaderboard.records import Leaderboard, QuestionScope
from modeling.leaderboard.traits import traits_of
from modeling.training.journal import Progress
from modeling.training.run_folder import RECORD_FILE, read_record
from modeling.training.train import train


def manifest_of(data: Path) -> Manifest | None:
    return read_manifest(data) if (data / MANIFEST_FILE).exists() else None


def run_name(run: PlannedRun, share: float) -> str:
    settings = run.settings.model_dump_json(exclude={"seed"})
    digest = hashlib.sha256(f"{settings} {share:g}".encode()).hexdigest()[:6]
    return f"{run.entry.name}-{digest}-fold{run.fold}-seed{run.settings.seed}"


def train_all(
    runs: Sequence[PlannedRun],
    data: Path,
    out: Path,
    preset: Preset,
    share: float,
    report: Callable[[str, int, int], None],
) -> dict[str, str]:
    """Finished runs are kept and interrupted ones resume. Gives each failed run's cause: one does not stop the rest."""
    failures = {}
    for number, run in enumerate(runs, start=1):
        name = run_name(run, share)

        def listen(progress: Progress, heading: str = f"{number}/{len(runs)} {run.entry.name}") -> None:
            report(f"{heading}: {progress.stage}", progress.done, progress.total)

        try:
            train(run.entry, data, out / name, preset, run.overrides, True, listen, run.fold, share)
        except InputError as error:
            failures[name] = str(error)
    return failures


def scored_runs(out: Path) -> list[ScoredRun]:
    records = ((path.parent, read_record(path.parent)) for path in sorted(out.glob(f"*/{RECORD_FILE}")))
    return [
        ScoredRun(folder.name, folder, record) for folder, record in records if record and "test" in record.evaluations
    ]


def write_leaderboard(data: Path, digest: str, out: Path, scope: QuestionScope | None) -> Leaderboard:
    """Of every finished run in `out`. With no scope, on the one that ranks the most models."""
    if not (runs := scored_runs(out)):
        raise InputError(f"{out} holds no run that has scored a test split.")
    contenders = contenders_of(runs, digest, {})
    sheet, manifest = AnswerSheet(contenders, scope or scopes_of(contenders)[0].scope), manifest_of(data)
    traits = traits_of(DatasetIndex(data), sheet.documents) if manifest and (data / GRAPHS_FILE).exists() else {}
    board = rank(contenders, sheet, traits, manifest)
    for extension, write in FORMATS.items():
        write_atomically(out / f"leaderboard.{extension}", write(board))
    return board
