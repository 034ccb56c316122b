from collections.abc import Mapping
from typing import Any

from django.db import transaction

from annotation.errors import InputError
from docsep_app.models import Dataset, Job, KnowledgeBase, Run, User
from docsep_app.queries.datasets import finished_manifest
from docsep_app.queries.knowledge import require_ready
from docsep_app.queries.models import knowledge_setting, require_named_models
from docsep_app.services.jobs import enqueue
from modeling.catalog import find_model
from modeling.config import PATH_SETTINGS
from modeling.entry import Preset


@transaction.atomic
def start_run(
    dataset: Dataset,
    admin: User,
    model: str,
    preset: Preset,
    overrides: Mapping[str, Any],
    fold: int = 1,
    knowledge: KnowledgeBase | None = None,
    scored_share: float = 1,
) -> Run:
    entry = find_model(model)
    settings = entry.settings(preset, overrides)
    settings.require_available()
    if any(map(overrides.get, PATH_SETTINGS)):
        raise InputError("Choose one of the project's knowledge bases. A folder can be named only on the command line.")
    require_named_models(settings)
    if knowledge:
        if not knowledge_setting(model):
            raise InputError(f"{entry.name} uses no knowledge base.")
        if knowledge.project_id != dataset.project_id:
            raise InputError(f"{knowledge} belongs to another project.")
        require_ready(knowledge)
    manifest = finished_manifest(dataset)
    if fold > max(1, manifest.options.folds):
        raise InputError(f"{dataset} has no fold {fold}.")
    if not manifest.counts["train"]:
        raise InputError(f"{dataset} has no training questions. Build one with a train share above zero.")
    job = Job(project=dataset.project, created_by=admin, kind=Job.Kind.TRAIN)
    enqueue(job)
    return Run.objects.create(
        dataset=dataset,
        knowledge=knowledge,
        job=job,
        model=entry.name,
        fold=fold,
        scored_share=scored_share,
        preset=preset,
        settings=settings.model_dump(exclude=set(PATH_SETTINGS)),
    )
