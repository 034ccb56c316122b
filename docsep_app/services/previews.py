"""Takes uploads in and reads them. Nothing reaches the project until the preview is confirmed."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from pathlib import PurePosixPath
from typing import IO, Any

from django.db import transaction
from django.utils import timezone

from annotation.contracts import Cut, Range, cut_after, propose_cut
from annotation.documents import Document, SpanKind
from annotation.errors import InputError, Problem
from annotation.folders import new_folder
from annotation.formats.jsonl import DOCUMENT
from annotation.formats.naming import Parts, by_folder, distinct_names
from annotation.formats.reading import Reading, scan
from annotation.formats.sources import Findings
from annotation.formats.zips import is_clutter
from annotation.text import holds_nul, text_digest
from docsep_app.archive_format import Archive, document_file, open_archive
from docsep_app.models import Job, Project, StagedDocument, Upload, User
from docsep_app.models.imports import SPOOL
from docsep_app.queries.imports import CUT, ArchiveContents, Preview, SpanTypeCount, staged_document, uploaded_files
from docsep_app.services import archives
from docsep_app.services.jobs import ReportProgress, enqueue
from docsep_app.storage.folders import JobFolder

FINDINGS_KEPT = 1000
_UNCONFIRMED_KEPT = timedelta(days=14)


def start_upload(
    project: Project, admin: User, files: Iterable[tuple[str, IO[bytes]]], contract: bool = False, text_column: str = ""
) -> Upload:
    job = Job(project=project, created_by=admin, kind=Job.Kind.PREVIEW)
    names: list[str] = []
    with new_folder(JobFolder("uploads", job.key).local) as folder:
        for name, file in files:
            path = PurePosixPath(name.replace("\\", "/").replace("\0", ""))
            if path.name not in ("", "..") and not is_clutter(path):
                # Stored by number, so that no name from outside ever becomes a path.
                with (folder / str(len(names))).open("wb") as copy:
                    shutil.copyfileobj(file, copy)
                names.append(str(path))
        if not names:
            raise InputError("No file was chosen.")
    JobFolder("uploads", job.key).publish()
    return _start(job, {"names": names, "contract": contract, "text_column": text_column})


def start_fetching(project: Project, admin: User, titles: Sequence[str], language: str) -> Upload:
    if not any(map(str.strip, titles)):
        raise InputError("Give the title of at least one article.")
    job = Job(project=project, created_by=admin, kind=Job.Kind.PREVIEW)
    return _start(job, {"titles": list(titles), "language": language})


@transaction.atomic
def _start(job: Job, request: dict[str, Any]) -> Upload:
    for forgotten in job.project.uploads.filter(storing=None, reading__ended_at__lt=timezone.now() - _UNCONFIRMED_KEPT):
        discard(forgotten)
    job.request = request
    enqueue(job)
    return Upload.objects.create(project=job.project, reading=job)


@transaction.atomic
def discard(upload: Upload) -> None:
    """Documents that were already imported stay."""
    upload = Upload.objects.select_for_update().get(pk=upload.pk)
    jobs = [job for job in (upload.storing, upload.reading) if job]
    if any(job.status == Job.Status.RUNNING for job in jobs):
        raise InputError("This import is running. Cancel it first.")
    upload.files.delete_on_commit()
    Job.objects.filter(pk__in=[job.pk for job in jobs]).delete()


def read_upload(job: Job, report_progress: ReportProgress) -> Preview:
    upload, reading = job.previewed, Reading()
    if "titles" in job.request:
        rows, extras = _stage(upload, _articles(job, reading, report_progress), reading)
    else:
        with open_archive(files := uploaded_files(upload)) as archive:
            if archive:
                rows, extras = _stage_archive(archive, reading, report_progress)
            else:
                found = scan(
                    files, reading, job.request["text_column"], lambda *at: report_progress("Reading files", *at)
                )
                rows, extras = _stage(upload, found, reading)
    if not rows and "archive" not in extras:
        raise reading.nothing_read()
    upload.files.publish(job)
    for row in rows:
        row.upload = upload
    with transaction.atomic():
        upload.documents.all().delete()
        StagedDocument.objects.bulk_create(rows)
    return Preview(
        documents=len(rows),
        spans=sum(row.spans for row in rows),
        links=sum(row.links for row in rows),
        problem_count=len(reading.problems),
        problems=reading.problems[:FINDINGS_KEPT],
        notice_count=len(reading.notices),
        notices=reading.notices[:FINDINGS_KEPT],
        **extras,
    )


def _articles(job: Job, reading: Reading, report_progress: ReportProgress) -> Iterator[tuple[Parts, Document]]:
    from annotation.formats.wikipedia import fetch_articles

    titles, findings = job.request["titles"], Findings("Titles")
    for article in fetch_articles(
        titles, job.request["language"], findings, lambda done: report_progress("Fetching articles", done, len(titles))
    ):
        yield (article.name,), article
    reading.add(findings)


def _row(place: int, document: Document) -> StagedDocument:
    sizes = {"words": len(document.text.split()), "spans": len(document.spans), "links": len(document.links)}
    title = document.metadata.get("title", "")
    return StagedDocument(place=place, name=document.name, title=title, digest=text_digest(document.text), **sizes)


def _stage(
    upload: Upload, found: Iterable[tuple[Parts, Document]], reading: Reading
) -> tuple[list[StagedDocument], dict[str, Any]]:
    """Only one document is in memory at a time."""
    rows, paths, labels, types = [], [], Counter[str](), Counter[tuple[str, SpanKind]]()
    upload.files.local.mkdir(exist_ok=True)
    with (upload.files.local / SPOOL).open("wb") as spool:
        for parts, document in found:
            if holds_nul(line := DOCUMENT.dump_json(document, exclude_defaults=True)):
                reading.problems.append(Problem("/".join(parts), None, "A title, note or label holds a NUL character."))
                continue
            paths.append(parts)
            rows.append(row := _row(spool.tell(), document))
            spool.write(line + b"\n")
            labels.update(link.label for link in document.links)
            types.update((span.type, span.kind) for span in document.spans)
            if upload.reading.request.get("contract") and not document.spans:
                _set_cut(row, document, propose_cut(document))
    for row, name, (folder, within) in zip(
        rows, distinct_names(paths), by_folder(paths) or [("", "")] * len(rows), strict=True
    ):
        row.name, row.folder, row.name_in_folder = name, folder, within
    copies = Counter((row.name_in_folder, row.digest) for row in rows if row.folder)
    return rows, {
        "span_types": [SpanTypeCount(name=name, kind=kind, count=count) for (name, kind), count in types.most_common()],
        "labels": dict(labels.most_common()),
        "types": reading.schema,
        "has_meanings": reading.has_meanings,
        "folders": dict(sorted(Counter(row.folder for row in rows if row.folder).items())),
        "shared_between_folders": sum(count > 1 for count in copies.values()),
    }


def _stage_archive(
    archive: Archive, reading: Reading, report_progress: ReportProgress
) -> tuple[list[StagedDocument], dict[str, Any]]:
    archives.check_project(project := archive.project)
    rows = []
    for number in range(project.documents):
        report_progress("Checking the archive", number, project.documents)
        try:
            archives.check_document(archived := archive.document(number), project)
        except InputError as error:
            reading.problems.append(Problem(document_file(number), None, str(error)))
            continue
        spans = tuple(span for work in archived.works for span in work.spans)
        links = tuple(link for work in archived.works for link in work.links)
        rows.append(
            _row(number, Document(archived.state.name, archived.state.text, spans, links, archived.state.metadata))
        )
    return rows, {"archive": ArchiveContents(name=project.name, people=project.people)}


def _set_cut(row: StagedDocument, document: Document, cut: Cut) -> None:
    row.cut, row.kept_words = CUT.dump_python(cut, mode="json"), len(cut.apply(document).text.split())


def _lock_unconfirmed(row: StagedDocument) -> None:
    if Upload.objects.select_for_update().get(pk=row.upload_id).storing_id:
        raise InputError("This import has been confirmed, so its preview cannot change.")


@transaction.atomic
def set_skipped(row: StagedDocument, skipped: bool) -> None:
    _lock_unconfirmed(row)
    row.skipped = skipped
    row.save(update_fields=["skipped"])


@transaction.atomic
def correct_cut(row: StagedDocument, left_out: Sequence[Range], end: int | None) -> None:
    """Without an `end`, the text ends with the last sentence within the limit on words."""
    _lock_unconfirmed(row)
    document = staged_document(row)
    if document.spans or not all(0 <= a < b <= len(document.text) for a, b in (*left_out, (0, end or 1))):
        raise InputError("Only a text without annotations can be cut, and only at places within it.")
    cut = cut_after(document, list(left_out), end=end)
    if not cut.apply(document).text.strip():
        raise InputError("That would leave no text. To leave the whole document out, untick it.")
    _set_cut(row, document, cut)
    row.save(update_fields=["cut", "kept_words"])
