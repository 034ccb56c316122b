"""Trains a run in a child process, and copies its curve and log to the database meanwhile."""

from collections.abc import Callable, Sequence
from itertools import groupby
from statistics import fmean

from django.db import DatabaseError, connection

from docsep_app.jobs.checkpoints import sharing_checkpoints
from docsep_app.jobs.children import run_child
from docsep_app.models import Job, Run
from docsep_app.queries.datasets import finished_manifest
from docsep_app.queries.knowledge import path_settings
from modeling.catalog import find_model
from modeling.entry import Preset
from modeling.training.journal import Journal, Metric
from modeling.training.run_folder import RunRecord, read_finished
from modeling.training.train import advice_if_killed

CURVE_POINTS = 150
LOG_LINES = 300


def train_in_child(job: Job, report_progress: Callable[[str, int, int], None]) -> RunRecord:
    report_progress("Fetching the files", 0, 0)
    run = job.run
    journal, arguments = Journal(run.files.take_over()), _arguments(run)
    journal.forget_progress()
    advice = advice_if_killed(find_model(run.model).settings(Preset(run.preset), run.settings))
    with sharing_checkpoints(run.files, job, report_progress) as report:

        def look() -> None:
            _save_news(run, journal)
            report(*journal.standing())

        run_child("docsep_app.jobs.training_child", arguments, look, advice)
    return read_finished(journal.folder)


def _arguments(run: Run) -> list[str]:
    manifest = finished_manifest(run.dataset)
    return [
        "train",
        run.model,
        f"--data={run.dataset.folder}",
        f"--out={run.files.local}",
        f"--fold={run.fold}",
        f"--preset={run.preset}",
        *(f"--set={key}={value}" for key, value in (run.settings | path_settings(run)).items()),
        f"--sample={run.scored_share}",
        *(["--test"] if manifest.counts["test"] or manifest.fold_audit else []),
    ]


def _save_news(run: Run, journal: Journal) -> None:
    phases = groupby(journal.metrics(), key=lambda metric: metric.phase)
    curve = [point.model_dump() for _, metrics in phases for point in thin(list(metrics))]
    log = "\n".join(journal.log_lines()[-LOG_LINES:])
    if (curve, log) != (run.curve, run.log):
        try:
            Run.objects.filter(pk=run.pk).update(curve=curve, log=log)
            run.curve, run.log = curve, log
        except DatabaseError:
            connection.close()  # training goes on, and the next look tries again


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
