"""Asks a trained run what comes next in one of the project's documents."""

from collections.abc import Sequence

from django.db import transaction

from annotation import documents
from annotation.errors import InputError
from annotation.stages import Layer
from docsep_app.jobs.children import call_in_child
from docsep_app.models import Document, Job, Run, User
from docsep_app.queries.knowledge import path_settings
from docsep_app.queries.models import knowledge_setting
from docsep_app.queries.suggestions import in_use
from docsep_app.queries.work import annotations_of, gold_of, starting_point_of
from docsep_app.services import jobs
from modeling import calls
from modeling.prediction import NextEvents


@transaction.atomic
def start_prediction(run: Run, admin: User, document: Document, chain: Sequence[str]) -> Job:
    """It takes the place of this person's earlier ones that are still waiting."""
    if run.job.status != Job.Status.FINISHED:
        raise InputError(f"{run} has not finished.")
    if document.project_id != run.job.project_id:
        raise InputError(f"{document} belongs to another project.")
    for earlier in Job.objects.filter(kind=Job.Kind.PREDICT, created_by=admin, project=document.project, ended_at=None):
        jobs.cancel(earlier)
    request = {"run": run.pk, "document": document.pk, "chain": list(chain)}
    job = Job(project=document.project, created_by=admin, kind=Job.Kind.PREDICT, request=request)
    jobs.enqueue(job)
    return job


def predict(job: Job, report_progress: jobs.ReportProgress) -> NextEvents:
    run, stored = Run.objects.get(pk=job.request["run"]), Document.objects.filter(pk=job.request["document"]).first()
    if stored is None:
        raise InputError("The document has been deleted.")
    document = _with_events(stored)
    call = calls.Predict(
        run=run.files.fetch(),
        tagger=None
        if document.events
        else next((model.files.fetch() for model in in_use(job.project, [Layer.SPANS])), None),
        knowledge=path_settings(run).get("knowledge") if knowledge_setting(run.model) == "knowledge" else None,
        document=document,
        chain=job.request["chain"],
    )
    return call_in_child(call, NextEvents, report_progress)


def _with_events(stored: Document) -> documents.Document:
    """From gold, or else the first submitted work, or else the starting point."""
    work = gold_of(stored) or stored.works.live().submitted().order_by("submitted_at").first()
    marked = annotations_of(work) if work else starting_point_of(stored)
    return documents.Document(
        stored.name, stored.text, tuple(marked.spans.values()) if marked else (), (), stored.metadata
    )
