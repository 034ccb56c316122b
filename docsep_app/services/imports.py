"""Stores uploaded documents. Each is stored whole or not at all, and importing twice changes nothing."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from django.core.files.uploadedfile import UploadedFile

from annotation.errors import InputError, Problem
from annotation.formats.reading import is_clutter, read_files
from annotation.formats.sources import SourceFile
from docsep_app.models import Job, Project, User
from docsep_app.queries.imports import ImportReport
from docsep_app.services.jobs import enqueue
from docsep_app.services.uploaded_work import import_document
from docsep_app.storage import job_folder

_FINDINGS_KEPT = 200


def start_import(
    project: Project,
    admin: User,
    files: Sequence[tuple[str, UploadedFile]],
    annotator_id: int | None,
    stages: int | None = None,
) -> Job:
    """Annotations in the files become gold, for all stages or the first few; or that annotator's submitted work."""
    files = [(name, file) for name, file in files if PurePosixPath(name).name and not is_clutter(PurePosixPath(name))]
    if not files:
        raise InputError("No file was chosen.")
    if annotator_id and not project.memberships.filter(user_id=annotator_id).exists():
        raise InputError("That person is not in this project. Add them on the People page first.")
    request = {"names": [name for name, _ in files], "annotator": annotator_id, "stages": stages}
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
            added, annotated = import_document(
                job.project, job.created_by, document, annotator, job.request.get("stages")
            )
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
