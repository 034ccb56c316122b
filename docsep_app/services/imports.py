"""Stores uploaded documents. Each is stored whole or not at all, and importing twice changes nothing."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from annotation import documents
from annotation.edits import Annotations
from annotation.errors import InputError, Problem
from annotation.formats.reading import is_clutter, read_files
from annotation.formats.sources import SourceFile
from annotation.text import move_to_text, same_but_for_white_space
from docsep_app.models import Document, Edit, Job, Project, User, Work
from docsep_app.queries.imports import ImportReport
from docsep_app.queries.work import annotations_of
from docsep_app.services.jobs import enqueue
from docsep_app.services.work import replace_annotations, submit
from docsep_app.storage import job_folder

_FINDINGS_KEPT = 200


def start_import(
    project: Project, admin: User, files: Sequence[tuple[str, UploadedFile]], annotator_id: int | None
) -> Job:
    """Annotations in the files become gold or, given an annotator, that person's submitted work."""
    files = [(name, file) for name, file in files if PurePosixPath(name).name and not is_clutter(PurePosixPath(name))]
    if not files:
        raise InputError("No file was chosen.")
    if annotator_id and not project.memberships.filter(user_id=annotator_id).exists():
        raise InputError("That person is not in this project. Add them on the People page first.")
    request = {"names": [name for name, _ in files], "annotator": annotator_id}
    job = Job(project=project, created_by=admin, kind=Job.Kind.IMPORT, request=request)
    folder = job_folder("uploads", job.key)
    folder.mkdir()
    # Stored by number, so that no name from outside ever becomes a path.
    for number, (_, file) in enumerate(files):
        with (folder / str(number)).open("wb") as copy:
            shutil.copyfileobj(file, copy)
    enqueue(job)
    return job


def import_upload(job: Job, report_progress: Callable[[str, int, int], None]) -> ImportReport:
    folder, names = job_folder("uploads", job.key), job.request["names"]
    files = [SourceFile(PurePosixPath(name), folder / str(number)) for number, name in enumerate(names)]
    reading = read_files(files, lambda done: report_progress("Reading files", done, len(files))).require_documents()
    annotator = User.objects.filter(pk=job.request["annotator"]).first()
    report, problems = ImportReport(), reading.problems
    for done, document in enumerate(reading.documents):
        report_progress("Saving documents", done, len(reading.documents))
        try:
            added, annotated = import_document(job.project, job.created_by, document, annotator)
        except InputError as error:
            problems.append(Problem(document.name, None, str(error)))
            continue
        report.added += added
        report.annotated += annotated
        report.unchanged += not (added or annotated)
        report.spans += len(document.spans) * annotated
        report.links += len(document.links) * annotated
    report.problem_count, report.problems = len(problems), problems[:_FINDINGS_KEPT]
    report.notices = reading.notices[:_FINDINGS_KEPT]
    links = (link for document in reading.documents for link in document.links)
    report.unknown_labels = job.project.meanings().unknown_labels(links)
    return report


@transaction.atomic
def import_document(
    project: Project, admin: User, document: documents.Document, annotator: User | None
) -> tuple[bool, bool]:
    """Whether the document was new, and whether annotations were stored."""
    fields = {"text": document.text, "words": len(document.text.split()), "metadata": document.metadata}
    stored, added = Document.objects.get_or_create(project=project, name=document.name, defaults=fields)
    if not same_but_for_white_space(stored.text, document.text):
        raise InputError("The project has another text under this name. Rename the file to add it as well.")
    # Someone who found nothing to mark has still finished; but a bare text is not gold.
    if not document.spans and annotator is None:
        return added, False
    document = move_to_text(document, stored.text)
    annotations = Annotations.of(document.spans, document.links)
    work, _ = Work.objects.get_or_create(document=stored, annotator=annotator)
    if work.revision or work.submitted_at:
        if annotations_of(work) == annotations:
            return added, False
        owner = f"work by {annotator}" if annotator else "gold"
        raise InputError(f"This document already has different {owner}, which was kept. The file's was not stored.")
    replace_annotations(work, admin, annotations, Edit.Origin.IMPORT)
    if annotator:
        submit(work)
    return added, True
