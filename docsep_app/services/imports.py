"""Stores a previewed upload. Each document is stored whole or not at all, and importing twice changes nothing."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from django.db import transaction

from annotation.errors import InputError, Problem
from annotation.schema import Schema
from docsep_app.archive_format import open_archive
from docsep_app.jobs.pacing import Pacer
from docsep_app.models import Job, StagedDocument, Upload, User
from docsep_app.queries.imports import CUT, ImportReport, staged_document, uploaded_files
from docsep_app.services import archives
from docsep_app.services.jobs import ReportProgress
from docsep_app.services.previews import FINDINGS_KEPT
from docsep_app.services.uploaded_work import Owner, import_document

Outcome = StagedDocument.Outcome


def import_upload(job: Job, report_progress: ReportProgress) -> ImportReport:
    upload, named = job.stored, job.request["people"]
    users = User.objects.in_bulk([whose for whose in named.values() if isinstance(whose, int)])
    people = {name: users.get(whose, whose) for name, whose in named.items()}
    if "attempts" in job.request and upload.files.fetch().exists():
        attempts = {int(old): new for old, new in job.request["attempts"].items()}
        with open_archive(uploaded_files(upload)) as archive:

            def restore(row: StagedDocument) -> tuple[bool, bool]:
                assert archive
                archives.restore_document(job.project, archive.document(row.place), people, attempts)
                return True, row.spans > 0

            _store_each(upload, restore, report_progress)
    else:
        _store_each(upload, _storer(job, people), report_progress)
    rows = list(upload.documents.exclude(outcome="").order_by("pk"))
    annotated, problems = [row for row in rows if row.stored_annotations], [row for row in rows if row.refusal]
    upload.files.delete()
    return ImportReport(
        added=sum(row.outcome == Outcome.ADDED for row in rows),
        annotated=len({row.target for row in annotated}),
        unchanged=sum(row.outcome == Outcome.UNCHANGED for row in rows),
        spans=sum(row.spans for row in annotated),
        links=sum(row.links for row in annotated),
        problem_count=len(problems),
        problems=[Problem(row.name, None, row.refusal) for row in problems[:FINDINGS_KEPT]],
    )


Store = Callable[[StagedDocument], tuple[bool, bool]]


def _storer(job: Job, owners: Mapping[str, Owner]) -> Store:
    kinds = {
        t.name.casefold(): t.kind for t in Schema.model_validate(job.project.schema).span_types if t.kind != "other"
    }

    def store(row: StagedDocument) -> tuple[bool, bool]:
        document = staged_document(row)
        if row.cut:
            document = CUT.validate_python(row.cut).apply(document)
        # Types that a file cannot tell apart count as the project says.
        spans = (
            replace(s, kind=kinds.get(s.type.casefold(), s.kind)) if s.kind == "other" else s for s in document.spans
        )
        document = replace(document, name=row.target, spans=tuple(spans))
        owner = owners.get(row.folder) or owners[""]
        return import_document(job.project, job.created_by, document, owner, job.request["stages"], row.digest)

    return store


def _store_each(upload: Upload, store: Store, report_progress: ReportProgress) -> None:
    """A row's outcome is saved with its document, so a second attempt goes on where the first stopped."""
    rows, pacer = list(upload.documents.filter(skipped=False).order_by("pk")), Pacer()
    for done, row in enumerate(rows):
        report_progress("Saving documents", done, len(rows))
        if row.outcome:
            continue
        with transaction.atomic():
            try:
                added, row.stored_annotations = store(row)
                row.outcome = (
                    Outcome.ADDED if added else Outcome.ANNOTATED if row.stored_annotations else Outcome.UNCHANGED
                )
            except InputError as error:
                row.outcome, row.refusal = Outcome.REFUSED, str(error)
            row.save(update_fields=["outcome", "stored_annotations", "refusal"])
        pacer.give_way()
