"""Trains a project's suggesters, and makes their suggestions for one person's work."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from annotation.errors import InputError
from annotation.folders import new_folder
from annotation.formats.jsonl import DOCUMENT
from annotation.stages import Layer
from annotation.suggestions import Suggestions
from docsep_app.jobs.checkpoints import sharing_checkpoints
from docsep_app.jobs.children import call_in_child
from docsep_app.models import Job, Membership, Offer, Project, Suggester, User, Work
from docsep_app.queries.suggestions import gold_for, in_use, models_for
from docsep_app.queries.work import as_document
from docsep_app.services import jobs
from docsep_app.services.stages import lock_project
from docsep_app.services.work import lock
from modeling import calls
from modeling.entry import Preset
from modeling.extraction.folder import SuggesterRecord

MAX_REJECTED = 200_000


@transaction.atomic
def start_teaching(project: Project, admin: User, layer: Layer, preset: Preset) -> Suggester:
    project = lock_project(project.pk)
    if not gold_for(project, layer).exists():
        raise InputError("No document has gold for this yet. Adjudicate some documents, or upload annotated files.")
    if project.suggesters.filter(layer=layer, job__ended_at=None).exists():
        raise InputError("This model is being trained already. Wait for it, or cancel it.")
    # Only the model in use is kept beside the new one: each is hundreds of megabytes.
    for former in project.suggesters.filter(layer=layer).exclude(pk__in=[s.pk for s in in_use(project, [layer])]):
        former.files.delete_on_commit()
        former.gold.delete_on_commit()
        former.job.delete()
    job = Job(project=project, created_by=admin, kind=Job.Kind.TEACH, request={"preset": preset})
    jobs.enqueue(job)
    return Suggester.objects.create(project=project, job=job, layer=layer)


def teach(job: Job, report_progress: jobs.ReportProgress) -> SuggesterRecord:
    """The gold is copied once, so that a training which resumes goes on with the same."""
    model, layer = job.suggester, Layer(job.suggester.layer)
    if not (gold := model.gold.fetch() / "gold.jsonl").exists():
        works = gold_for(job.project, layer).select_related("document")
        with new_folder(gold.parent) as scratch, (scratch / gold.name).open("wb") as lines:
            for done, work in enumerate(works.iterator(chunk_size=50)):
                report_progress("Reading the gold", done, 0)
                document = as_document(work)
                lines.write(
                    DOCUMENT.dump_json(replace(document, links=()) if layer is Layer.SPANS else document) + b"\n"
                )
        model.gold.publish(job)
    call = calls.Teach(
        layer=layer,
        documents=gold,
        types=job.project.schema,
        folder=model.files.take_over(),
        preset=job.request["preset"],
    )
    with sharing_checkpoints(model.files, job, report_progress) as report:
        record = call_in_child(call, SuggesterRecord, report)
    model.gold.delete()
    return record


@transaction.atomic
def ask(work: Work, viewer: Membership) -> None:
    """Has suggestions made for the work as it is now, unless some are being made."""
    if not (models := models_for(lock(work), viewer)):
        raise InputError("There are no suggestions for this work.")
    request = {"models": [model.pk for model in models]}
    offer = Offer.objects.filter(work=work).select_related("job").first()
    if offer is None:
        job = Job(project=viewer.project, created_by=viewer.user, kind=Job.Kind.SUGGEST, request=request)
        jobs.enqueue(job)
        Offer.objects.create(work=work, job=job)
    elif offer.job.ended_at:
        Job.objects.filter(pk=offer.job_id).update(request=request)
        (jobs.repeat if offer.job.status == Job.Status.FINISHED else jobs.retry)(offer.job)


def suggest(job: Job, report_progress: jobs.ReportProgress) -> Suggestions:
    if (work := Work.objects.filter(offer__job=job).first()) is None:
        return Suggestions()
    models = [
        model.files.fetch() for model in job.project.suggesters.filter(pk__in=job.request["models"]).order_by("pk")
    ]
    call = calls.Suggest(models=models, document=as_document(work), types=job.project.schema)
    found = call_in_child(call, Suggestions, report_progress)
    if found.spans or found.links:
        Work.objects.filter(pk=work.pk).update(had_suggestions=True)
    return found


@transaction.atomic
def change_rejections(work: Work, rejected: Sequence[str], restored: Sequence[str]) -> None:
    if offer := Offer.objects.select_for_update().filter(work=work).first():
        offer.rejected = sorted({*offer.rejected, *rejected} - set(restored))
        if len(offer.rejected) > MAX_REJECTED:
            raise InputError(f"At most {MAX_REJECTED:,} suggestions can be rejected in one document.")
        offer.save(update_fields=["rejected"])
