from django.db import transaction
from django.db.models import Max

from annotation.errors import InputError
from annotation.questions.checking import SEVERAL
from annotation.questions.folder import read_earlier
from annotation.questions.pruning import write_without
from annotation.questions.records import Credits, Manifest
from annotation.questions.settings import BuildSettings
from docsep_app.models import Checking, Dataset, Job, Project, User
from docsep_app.queries import checks, gold
from docsep_app.queries.datasets import finished_manifest
from docsep_app.services.forecasts import cancel_forecasts
from docsep_app.services.jobs import ReportProgress, enqueue
from docsep_app.services.stages import lock_project


@transaction.atomic
def start_build(
    project: Project, admin: User, settings: BuildSettings, keep_splits: bool = True, credits: Credits | None = None
) -> Dataset:
    gold.require_gold(lock_project(project.pk))
    if keep_splits:
        if busy := project.datasets.filter(job__ended_at=None).first():
            raise InputError(f"{busy} is still being built, and this one has to keep its splits. Wait for it.")
        for latest in gold.lineage(project)[:1]:
            if latest.job.request.get("folds", 0) != settings.folds:
                raise InputError(f"{latest} has another number of folds, so its splits cannot be kept.")
    cancel_forecasts(project)
    return add_dataset(project, admin, settings, keeps_splits=keep_splits, credits=(credits or Credits()).model_dump())


def add_dataset(project: Project, admin: User, settings: BuildSettings, **fields: object) -> Dataset:
    job = Job(project=project, created_by=admin, kind=Job.Kind.BUILD, request=settings.model_dump(mode="json"))
    enqueue(job)
    latest = project.datasets.aggregate(number=Max("number", default=0))["number"]
    return Dataset.objects.create(project=project, job=job, number=latest + 1, **fields)


def build(job: Job, report_progress: ReportProgress) -> Manifest:
    # An earlier attempt may have died between writing the folder and recording that it had.
    job.dataset.files.forget_copy()
    checking = Checking.objects.filter(outcome=job.dataset).first()
    manifest = _from_check(checking, job.dataset) if checking else _from_gold(job.dataset, report_progress)
    job.dataset.files.seal(job)
    return manifest


def _from_gold(dataset: Dataset, report_progress: ReportProgress) -> Manifest:
    # Imported here to keep scikit-learn out of the web process.
    from annotation.questions.build import build_dataset

    project, state = dataset.project, gold.gold_state(dataset.project)
    report_progress("Measuring agreement", 0, 0)
    manifest = build_dataset(
        gold.read_gold(project, state),
        project.meanings(),
        BuildSettings.model_validate(dataset.job.request),
        dataset.files.local,
        read_earlier(earlier.folder for earlier in gold.lineage(project) if dataset.keeps_splits),
        gold.background_of(dataset),
        lambda stage, done: report_progress(stage, done, len(state)),
    )
    Dataset.objects.filter(pk=dataset.pk).update(gold_read=state)
    return manifest


def _from_check(checking: Checking, dataset: Dataset) -> Manifest:
    checked, parent = checks.checked(checking), finished_manifest(checking.dataset)
    removed = {name for pk, name in checking.questions.values_list("pk", "name") if checked[pk].outcome == SEVERAL}
    summary = checks.summary_of(checking, list(checked.values()), parent.digest)
    return write_without(checking.dataset.folder, removed, summary, dataset.files.local)
