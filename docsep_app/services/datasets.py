import shutil

from django.db import transaction
from django.db.models import Max, QuerySet

from annotation.errors import InputError
from annotation.questions.checking import SEVERAL, question_agreement
from annotation.questions.folder import DatasetContents, write_dataset
from annotation.questions.pruning import without_questions
from annotation.questions.records import CheckSummary, Manifest
from annotation.questions.settings import BuildSettings
from docsep_app.models import Checking, Dataset, Job, Project, User, Work
from docsep_app.queries import checks
from docsep_app.queries.datasets import finished_manifest
from docsep_app.queries.work import as_document
from docsep_app.services.jobs import ReportProgress, enqueue
from docsep_app.services.stages import lock_project


def _finished_gold(project: Project) -> QuerySet[Work]:
    return Work.objects.filter(document__project=project, document__settled=len(project.plan), annotator=None)


@transaction.atomic
def start_build(project: Project, admin: User, settings: BuildSettings) -> Dataset:
    if not _finished_gold(lock_project(project.pk)).exists():
        raise InputError(
            "No document has gold for every stage yet. Adjudicate some documents, or upload annotated files."
        )
    return add_dataset(project, admin, settings)


def add_dataset(project: Project, admin: User, settings: BuildSettings) -> Dataset:
    job = Job(project=project, created_by=admin, kind=Job.Kind.BUILD, request=settings.model_dump(mode="json"))
    enqueue(job)
    latest = project.datasets.aggregate(number=Max("number", default=0))["number"]
    return Dataset.objects.create(project=project, job=job, number=latest + 1)


def build(job: Job, report_progress: ReportProgress) -> Manifest:
    checking = Checking.objects.filter(outcome=job.dataset).first()
    contents, manifest = _from_check(checking) if checking else _from_gold(job, report_progress)
    report_progress("Writing files", 0, 0)
    # An earlier attempt may have died between writing the folder and recording that it had.
    shutil.rmtree(job.dataset.folder, ignore_errors=True)
    write_dataset(contents, manifest, job.dataset.folder)
    return manifest


def _from_gold(job: Job, report_progress: ReportProgress) -> tuple[DatasetContents, Manifest]:
    # Imported here to keep scikit-learn out of the web process.
    from annotation.questions.build import build_dataset

    report_progress("Reading gold", 0, 0)
    documents = [as_document(work) for work in _finished_gold(job.project).select_related("document")]
    return build_dataset(
        documents,
        job.project.meanings(),
        BuildSettings.model_validate(job.request),
        on_document=lambda done: report_progress("Drafting questions", done, len(documents)),
    )


def _from_check(checking: Checking) -> tuple[DatasetContents, Manifest]:
    checked, parent = checks.checked(checking), finished_manifest(checking.dataset)
    removed = {name for pk, name in checking.questions.values_list("pk", "name") if checked[pk].outcome == SEVERAL}
    accuracy = checks.human_accuracy(list(checked.values()))
    assert accuracy
    summary = CheckSummary(
        split=checking.split,
        checked=len(checked),
        ambiguous=len(removed),
        kappa=question_agreement(list(checked.values())).kappa,
        accuracy=accuracy.share,
        parent_digest=parent.digest,
    )
    return without_questions(checking.dataset.folder, parent, removed, summary)
