import shutil
from collections.abc import Callable

from django.db import transaction
from django.db.models import Max

from annotation.errors import InputError
from annotation.questions.folder import write_dataset
from annotation.questions.records import Manifest
from annotation.questions.settings import BuildSettings
from docsep_app.models import Dataset, Job, Project, User, Work
from docsep_app.queries.work import as_document
from docsep_app.services.jobs import enqueue


@transaction.atomic
def start_build(project: Project, admin: User, settings: BuildSettings) -> Dataset:
    Project.objects.select_for_update().get(pk=project.pk)
    if not Work.objects.filter(document__project=project, annotator=None).exists():
        raise InputError("No document has gold yet. Adjudicate some documents, or upload annotated files.")
    job = Job(project=project, created_by=admin, kind=Job.Kind.BUILD, request=settings.model_dump(mode="json"))
    enqueue(job)
    latest = project.datasets.aggregate(number=Max("number", default=0))["number"]
    return Dataset.objects.create(project=project, job=job, number=latest + 1)


def build(job: Job, report_progress: Callable[[str, int, int], None]) -> Manifest:
    # Imported here to keep scikit-learn out of the web process.
    from annotation.questions.build import build_dataset

    report_progress("Reading gold", 0, 0)
    gold = Work.objects.filter(document__project=job.project, annotator=None).select_related("document")
    documents = [as_document(work) for work in gold]
    contents, manifest = build_dataset(
        documents,
        job.project.meanings(),
        BuildSettings.model_validate(job.request),
        on_document=lambda done: report_progress("Drafting questions", done, len(documents)),
    )
    report_progress("Writing files", 0, 0)
    # An earlier attempt may have died between writing the folder and recording that it had.
    shutil.rmtree(job.dataset.folder, ignore_errors=True)
    write_dataset(contents, manifest, job.dataset.folder)
    return manifest
