"""Trains in a child process: it can be stopped at once, its crash spares the worker, and CUDA starts fresh."""

import signal
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from statistics import fmean

from annotation.errors import InputError
from docsep_app.jobs.processes import spawn, stop
from docsep_app.models import Job, Run
from docsep_app.queries.datasets import finished_manifest
from docsep_app.queries.knowledge import finished_folder
from docsep_app.storage import job_log
from modeling.catalog import find_model
from modeling.entry import Preset
from modeling.training.journal import Journal, Metric
from modeling.training.run_folder import RunRecord, read_finished
from modeling.training.train import advice_if_killed

CURVE_POINTS = 150
LOG_LINES = 300


def train_in_child(job: Job, report_progress: Callable[[str, int, int], None]) -> RunRecord:
    run, journal = job.run, Journal(job.run.folder)
    journal.forget_progress()
    with job_log(job.key).open("wb") as log:
        child = spawn("docsep_app.jobs.training_child", *_arguments(run), output=log)
    try:
        while child.returncode is None:
            progress = journal.progress()
            report_progress(*((progress.stage, progress.done, progress.total) if progress else ("Starting", 0, 0)))
            with suppress(subprocess.TimeoutExpired):
                child.wait(timeout=1)
            _save_news(run, journal)
    finally:
        stop(child)
    if child.returncode:
        raise InputError(_cause(run, child.returncode, job_log(job.key).read_text(errors="replace")))
    return read_finished(run.folder)


def _arguments(run: Run) -> list[str]:
    manifest = finished_manifest(run.dataset)
    return [
        "train",
        run.model,
        f"--data={run.dataset.folder}",
        f"--out={run.folder}",
        f"--fold={run.fold}",
        f"--preset={run.preset}",
        *(f"--set={key}={value}" for key, value in run.settings.items()),
        *([f"--set=knowledge={finished_folder(run.knowledge)}"] if run.knowledge else []),
        *(["--test"] if manifest.counts["test"] or manifest.fold_audit else []),
    ]


def _cause(run: Run, status: int, log: str) -> str:
    if status < 0:
        settings = find_model(run.model).settings(Preset(run.preset), run.settings)
        hint = f" {advice_if_killed(settings)}" if -status == signal.SIGKILL else ""
        return f"The training process was ended by {signal.Signals(-status).name}.{hint}"
    _, found, message = f"\n{log}".rpartition("\nError: ")
    return message.strip() if found else f"The training process crashed. {log.strip().rpartition(chr(10))[2]}"


def _save_news(run: Run, journal: Journal) -> None:
    phases = groupby(journal.metrics(), key=lambda metric: metric.phase)
    curve = [point.model_dump() for _, metrics in phases for point in thin(list(metrics))]
    log = "\n".join(journal.log_lines()[-LOG_LINES:])
    if (curve, log) != (run.curve, run.log):
        run.curve, run.log = curve, log
        run.save(update_fields=["curve", "log"])


def thin(metrics: Sequence[Metric]) -> list[Metric]:
    """Averages the neighbouring steps of one phase down to about CURVE_POINTS points, keeping every validation."""
    size = -(-len(metrics) // CURVE_POINTS)
    points, losses = [], []
    for metric in metrics:
        losses.append(metric.loss)
        if len(losses) == size or metric.validation_accuracy is not None or metric is metrics[-1]:
            points.append(metric.model_copy(update={"loss": fmean(losses), "parts": {}}))
            losses = []
    return points
