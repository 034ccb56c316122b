"""Writes a project's annotations, or all of it, into one zip file."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import transaction
from django.db.models import QuerySet

from annotation import documents
from annotation.errors import InputError
from annotation.folders import new_folder
from annotation.formats.reading import CONTENTS_FILE, PROJECT_FILE, SCHEMA_FILE
from annotation.formats.writing import FileStems, Format, Writer
from annotation.schema import Schema
from annotation.spreadsheets import as_csv
from docsep_app import access
from docsep_app.archive_format import document_file
from docsep_app.jobs.pacing import Pacer
from docsep_app.models import Document, Job, Project, User, Work
from docsep_app.queries.archives import archived_document, archived_project
from docsep_app.queries.exports import EXPORT_FILE, ExportChoices, ExportReport, Omission, export_folder
from docsep_app.queries.work import as_document, starting_point_of, status_of
from docsep_app.services.jobs import ReportProgress, enqueue
from docsep_app.services.stages import lock_project

EXPORTS_KEPT = 10
_OMISSIONS_KEPT = 200


@transaction.atomic
def start_export(project: Project, admin: User, choices: ExportChoices) -> Job:
    ended = project.jobs.filter(kind=Job.Kind.EXPORT, created_by=admin, ended_at__isnull=False).order_by("-pk")
    for old in ended[EXPORTS_KEPT - 1 :]:
        export_folder(old).delete_on_commit()
        old.delete()
    enqueue(
        job := Job(project=project, created_by=admin, kind=Job.Kind.EXPORT, request=choices.model_dump(mode="json"))
    )
    return job


def write_export(job: Job, report_progress: ReportProgress) -> ExportReport:
    choices, files = ExportChoices.model_validate(job.request), export_folder(job)
    files.forget_copy()
    with new_folder(files.local) as scratch, ZipFile(scratch / EXPORT_FILE, "w", ZIP_DEFLATED) as archive:
        if choices.to == "archive":
            report = _write_project(job, archive, report_progress)
        else:
            report = _write_annotations(job, choices, Format(choices.to), archive, report_progress)
    files.publish(job)
    report.size = (files.local / EXPORT_FILE).stat().st_size
    return report


def _blind_documents(job: Job) -> QuerySet[Document]:
    return job.project.documents.filter(pk__in=access.blind_documents(job.created_by_id))


def _write_project(job: Job, archive: ZipFile, report_progress: ReportProgress) -> ExportReport:
    if blind := _blind_documents(job).first():
        raise InputError(
            f"You are annotating {blind.title}, and the archive would show you others' work on it. "
            "Submit or skip it first."
        )
    ids, written, pacer = list(job.project.documents.order_by("name").values_list("pk", flat=True)), 0, Pacer()
    for done, pk in enumerate(ids):
        report_progress("Writing documents", done, len(ids))
        # Locked, so that no stage closes between reading one person's work and the next.
        with transaction.atomic():
            document = lock_project(job.project_id).documents.filter(pk=pk).first()
            record = archived_document(document) if document else None
        if record:
            archive.writestr(document_file(written), record.model_dump_json(exclude_defaults=True))
            written += 1
        pacer.give_way()
    archive.writestr(PROJECT_FILE, archived_project(job.project, written).model_dump_json(indent=2))
    return ExportReport(folders={"documents": written})


@dataclass
class _Folder:
    readers: list[tuple[str, Callable[[], documents.Document]]] = field(default_factory=list)
    omitted: list[tuple[str, str]] = field(default_factory=list)


def _read_work(pk: int) -> documents.Document:
    return as_document(Work.objects.select_related("document").get(pk=pk))


def _read_starting_point(pk: int) -> documents.Document:
    stored = Document.objects.get(pk=pk)
    start = starting_point_of(stored)
    assert start
    return documents.Document(
        stored.name, stored.text, tuple(start.spans.values()), tuple(start.links.values()), stored.metadata
    )


def _folders(job: Job, choices: ExportChoices) -> dict[str, _Folder]:
    """Gold and starting points are listed first, so that no person's name can take their folders'."""
    project, stems, blind = job.project, FileStems(), set(_blind_documents(job).values_list("pk", flat=True))
    stored = project.documents.only("name", "settled", "project").order_by("name").in_bulk()
    folders: dict[tuple[str, bool], _Folder] = defaultdict(_Folder)

    def place(
        folder: _Folder, document: Document, reader: Callable[[], documents.Document], why_not: str, own: bool = False
    ) -> None:
        why_not = "You are annotating it." if document.pk in blind and not own else why_not
        if not why_not:
            folder.readers.append((document.name, reader))
        else:
            folder.omitted.append((document.name, why_not))

    works = Work.objects.filter(document__project=project)
    gold = dict(works.filter(annotator=None).values_list("document", "pk"))
    for document in stored.values() if choices.of in ("gold", "everyone") else ():
        is_ready = choices.unfinished or document.settled == len(project.plan)
        why_not = "It has no gold." if document.pk not in gold else "" if is_ready else "Its stages are not all closed."
        place(folders["gold", False], document, partial(_read_work, gold.get(document.pk, 0)), why_not)
    for document in (
        project.documents.only("name", "project").filter(starting_point__isnull=False)
        if choices.of == "everyone"
        else ()
    ):
        place(folders["starting point", False], document, partial(_read_starting_point, document.pk), "")
    chosen = (
        works.real()
        if choices.of == "everyone"
        else works.real().filter(annotator_id=choices.of)
        if choices.of != "gold"
        else works.none()
    )
    for work in chosen.select_related("annotator").order_by("stage", "annotator__username", "document__name"):
        work.document = stored[work.document_id]
        name = f"{work.annotator} (stage {work.stage + 1})" if len(project.plan) > 1 else str(work.annotator)
        why_not = "" if work.submitted_at or choices.unfinished else f"It is not submitted ({status_of(work)})."
        place(
            folders[name, True],
            work.document,
            partial(_read_work, work.pk),
            why_not,
            work.annotator_id == job.created_by_id,
        )
    return {stems.take(name): folder for (name, _), folder in folders.items()}


def _write_annotations(
    job: Job, choices: ExportChoices, target: Format, archive: ZipFile, report_progress: ReportProgress
) -> ExportReport:
    folders, schema = _folders(job, choices), Schema.model_validate(job.project.schema)
    everything = [reader for folder in folders.values() for _, reader in folder.readers]
    if not everything:
        raise InputError("There is nothing finished to export. Choose other work, or include what is unfinished.")

    def read(
        stage: str, readers: Iterable[Callable[[], documents.Document]], start: int = 0
    ) -> Iterator[documents.Document]:
        for done, reader in enumerate(readers, start):
            report_progress(stage, done, len(everything))
            yield reader()

    writer, done = Writer(target, lambda: read("Gathering types", everything), schema, schema.meanings()), 0
    for name, folder in folders.items():
        for file_name, pieces in writer.files(
            read("Writing documents", [reader for _, reader in folder.readers], done)
        ):
            with archive.open(f"{name}/{file_name}", "w", force_zip64=file_name.endswith(".jsonl")) as file:
                file.writelines(piece.encode() for piece in pieces)
        done += len(folder.readers)
    omissions = [
        Omission(folder=name, document=d, reason=why) for name, folder in folders.items() for d, why in folder.omitted
    ]
    contents = [
        ("folder", "document", "exported", "reason"),
        *((name, document, "yes", "") for name, folder in folders.items() for document, _ in folder.readers),
        *((omission.folder, omission.document, "no", omission.reason) for omission in omissions),
    ]
    extras = {SCHEMA_FILE: schema.model_dump_json(indent=2), CONTENTS_FILE: f"\ufeff{as_csv(contents)}"}
    for name, content in (writer.configuration() | extras).items():
        archive.writestr(name, content)
    return ExportReport(
        folders={name: len(folder.readers) for name, folder in folders.items()},
        omission_count=len(omissions),
        omissions=omissions[:_OMISSIONS_KEPT],
        left_out=writer.left_out,
    )
