from collections.abc import Mapping
from typing import Any

from django.db import transaction

from annotation.errors import InputError
from docsep_app.models import Dataset, Job, Run, User
from docsep_app.queries.datasets import finished_manifest
from docsep_app.services.jobs import enqueue
from modeling.catalog import Preset, find_model


@transaction.atomic
def start_run(dataset: Dataset, admin: User, model: str, preset: Preset, overrides: Mapping[str, Any]) -> Run:
    entry = find_model(model)
    settings = entry.settings(preset, overrides)
    if not finished_manifest(dataset).counts["train"]:
        raise InputError(f"{dataset} has no training questions. Build one with a train share above zero.")
    job = Job(project=dataset.project, created_by=admin, kind=Job.Kind.TRAIN)
    enqueue(job)
    return Run.objects.create(dataset=dataset, job=job, model=entry.name, preset=preset, settings=settings.model_dump())
