from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from annotation.errors import InputError
from docsep_app.models import Dataset, Job, KnowledgeBase, Run, User
from docsep_app.queries.datasets import finished_manifest
from docsep_app.queries.models import knowledge_setting
from docsep_app.services import jobs
from docsep_app.services.runs import start_run
from docsep_app.services.stages import lock_project
from modeling.config import PATH_SETTINGS
from modeling.entry import Preset
from modeling.leaderboard.plan import plan_runs

_STOPPED = (Job.Status.FAILED, Job.Status.CANCELLED)


@transaction.atomic
def start_runs(
    dataset: Dataset,
    admin: User,
    models: Sequence[str],
    preset: Preset,
    seeds: int,
    folds: Sequence[int],
    share: float,
    settings: Mapping[str, Any],
    knowledge: Mapping[str, KnowledgeBase],
) -> tuple[int, int]:
    """How many runs were started or resumed, and how many were there already. `knowledge` is by setting."""
    lock_project(dataset.project_id)
    manifest = finished_manifest(dataset)
    if not (manifest.counts["test"] or manifest.fold_audit):
        raise InputError(f"{dataset} has no test questions to rank models on.")
    planned = plan_runs(models, preset, seeds, folds or range(1, max(1, manifest.options.folds) + 1), settings)
    existing: dict[tuple[str, int, int | None], list[Run]] = {}
    for run in dataset.runs.filter(scored_share__gte=share).select_related("job").defer("curve", "log", "job__result"):
        existing.setdefault((run.model, run.fold, run.knowledge_id), []).append(run)
    kept = 0
    for plan in planned:
        base, wanted = (
            knowledge.get(knowledge_setting(plan.entry.name)),
            plan.settings.model_dump(exclude=set(PATH_SETTINGS)),
        )
        same = [
            run
            for run in existing.get((plan.entry.name, plan.fold, base.pk if base else None), [])
            if run.settings == wanted
        ]
        if any(run.job.status not in _STOPPED for run in same):
            kept += 1
        elif same:
            jobs.retry(same[0].job)
        else:
            start_run(dataset, admin, plan.entry.name, preset, plan.overrides, plan.fold, base, share)
    return len(planned) - kept, kept


@transaction.atomic
def cancel_runs(dataset: Dataset) -> None:
    for job in Job.objects.filter(run__dataset=dataset, ended_at=None):
        jobs.cancel(job)
