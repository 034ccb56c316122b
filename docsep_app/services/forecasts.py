"""Says what each recipe would give, before anything is built."""

import hashlib
from collections.abc import Iterator

from django.db import transaction

from annotation.documents import Document
from annotation.questions.folder import read_earlier
from annotation.questions.records import Forecasts
from annotation.questions.settings import BuildSettings
from docsep_app.models import Job, Project, User
from docsep_app.queries import gold
from docsep_app.services import jobs
from docsep_app.services.stages import lock_project


@transaction.atomic
def start_forecast(project: Project, admin: User, settings: BuildSettings, keep_splits: bool) -> Job:
    """Each admin has one. It serves again for as long as nothing that goes into it changes."""
    gold.require_gold(project := lock_project(project.pk))
    inputs = repr((sorted(gold.gold_state(project).items()), project.meanings().overrides))
    request = {
        "settings": settings.model_dump(mode="json", exclude={"recipe"}),
        "earlier": [dataset.pk for dataset in gold.lineage(project) if keep_splits],
        "inputs": hashlib.sha256(inputs.encode()).hexdigest(),
    }
    own = project.jobs.filter(kind=Job.Kind.FORECAST, created_by=admin)
    for job in own.filter(cancel_requested=False).exclude(status__in=[Job.Status.CANCELLED, Job.Status.FAILED]):
        if job.request == request:
            return job
        jobs.cancel(job)
    own.filter(ended_at__isnull=False).delete()
    jobs.enqueue(job := Job(project=project, created_by=admin, kind=Job.Kind.FORECAST, request=request))
    return job


def cancel_forecasts(project: Project) -> None:
    """So that a build does not wait behind them."""
    for job in project.jobs.filter(kind=Job.Kind.FORECAST, ended_at=None):
        jobs.cancel(job)


def run_forecast(job: Job, report_progress: jobs.ReportProgress) -> Forecasts:
    # Imported here to keep scikit-learn out of the web process.
    from annotation.questions.build import forecast

    project, state = job.project, gold.gold_state(job.project)

    def documents() -> Iterator[Document]:
        for done, document in enumerate(gold.read_gold(project, state)):
            report_progress("Trying both recipes", done, len(state))
            yield document

    earlier = read_earlier(dataset.folder for dataset in project.datasets.filter(pk__in=job.request["earlier"]))
    return forecast(documents(), project.meanings(), BuildSettings.model_validate(job.request["settings"]), earlier)
