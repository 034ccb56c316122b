from collections import Counter
from collections.abc import Iterable
from typing import Literal

from django.core.paginator import Paginator
from pydantic import TypeAdapter

from annotation import documents
from annotation.contracts import Cut
from annotation.documents import SpanKind
from annotation.errors import InputError, Problem
from annotation.formats.jsonl import DOCUMENT
from annotation.formats.sources import SourceFile
from annotation.schema import Schema
from docsep_app.models import Job, Project, Role, StagedDocument, Upload
from docsep_app.models.imports import SPOOL
from docsep_app.queries.jobs import JobState, served_queues, state_of
from docsep_app.queries.records import Page, Record

RECENT_IMPORTS = 10
PAGE_SIZE = 25

CUT = TypeAdapter(Cut)

Fate = Literal["new", "known", "clash"]


class SpanTypeCount(Record):
    name: str
    kind: SpanKind
    count: int


class ArchiveContents(Record):
    name: str
    people: dict[str, Role | None]


class Preview(Record):
    documents: int
    spans: int
    links: int
    problem_count: int
    problems: list[Problem]
    notice_count: int
    notices: list[Problem]
    span_types: list[SpanTypeCount] = []
    labels: dict[str, int] = {}
    types: Schema | None = None  # the schema that the files bring
    has_meanings: bool = False
    folders: dict[str, int] = {}
    shared_between_folders: int = 0  # documents that lie in more than one, which suggests a folder for each annotator
    archive: ArchiveContents | None = None


class ImportReport(Record):
    added: int
    annotated: int  # documents whose annotations were stored
    unchanged: int
    spans: int
    links: int
    problem_count: int
    problems: list[Problem]


class Import(Record):
    id: int
    project: int
    source: str
    job: JobState  # the one that reads until the preview is confirmed, and then the one that stores
    is_confirmed: bool
    report: ImportReport | None


class ImportDetail(Import):
    preview: Preview | None
    unknown_labels: dict[str, int]
    unknown_types: list[SpanTypeCount]  # neither events nor times, as things stand
    new_types: list[str]  # in the files' schema, and not in the project's


class StagedRow(Record):
    id: int
    name: str
    title: str
    folder: str
    fate: Fate
    words: int
    kept_words: int | None
    left_out_parts: int
    spans: int
    links: int
    skipped: bool


class StagedPage(Page):
    fates: dict[Fate, int]
    results: list[StagedRow]


class StagedText(Record):
    name: str
    text: str
    cut: Cut | None
    kept_words: int | None


def describe(upload: Upload, served: set[str]) -> Import:
    request = upload.reading.request
    count, noun = (len(request["titles"]), "title") if "titles" in request else (len(request["names"]), "file")
    return Import(
        id=upload.pk,
        project=upload.project_id,
        source=f"{count:,} {noun}{'s' * (count != 1)}",
        job=state_of(upload.storing or upload.reading, served),
        is_confirmed=upload.storing is not None,
        report=upload.storing and upload.storing.result,
    )


def recent(project: Project) -> list[Import]:
    served, uploads = served_queues(), project.uploads.select_related("reading", "storing").defer("reading__result")
    return [describe(upload, served) for upload in uploads.order_by("-pk")[:RECENT_IMPORTS]]


def preview_of(upload: Upload) -> Preview:
    if upload.reading.status != Job.Status.FINISHED:
        raise InputError("The files have not been read yet.")
    return Preview.model_validate(upload.reading.result)


def detail(upload: Upload) -> ImportDetail:
    preview = preview_of(upload) if upload.reading.result else None
    own = Schema.model_validate(upload.project.schema)
    joined = own.extended_by(preview.types) if preview and preview.types else own
    labels = (joined if preview and preview.has_meanings else own).meanings().labels
    kinds = {known.name.casefold() for known in (joined if preview and preview.has_meanings else own).span_types}
    return ImportDetail(
        **dict(describe(upload, served_queues())),
        preview=preview,
        unknown_labels={label: n for label, n in preview.labels.items() if label.casefold() not in labels}
        if preview
        else {},
        unknown_types=[t for t in preview.span_types if t.kind == "other" and t.name.casefold() not in kinds]
        if preview
        else [],
        new_types=[t.name for t in joined.span_types[len(own.span_types) :]]
        + [t.label for t in joined.link_types[len(own.link_types) :]],
    )


def uploaded_files(upload: Upload) -> list[SourceFile]:
    folder = upload.files.fetch()
    return [SourceFile.at(folder / str(n), name) for n, name in enumerate(upload.reading.request["names"])]


def targets(upload: Upload, rows: Iterable[StagedDocument], by_folder: bool) -> dict[int, tuple[str, Fate]]:
    """Each document's name in the project. A text that is there under another name is that document."""
    present = list(upload.project.documents.order_by("-pk").values_list("name", "digest", "source_digest"))
    digests = {name: both for name, *both in present}
    names = {digest: name for name, *both in present for digest in both}
    found: dict[int, tuple[str, Fate]] = {}
    for row in rows:
        name = row.name_in_folder if by_folder and row.folder else row.name
        if row.digest in digests.get(name, ()):
            found[row.pk] = name, "known"
        elif row.digest in names:
            found[row.pk] = names[row.digest], "known"
        else:
            found[row.pk] = name, "clash" if name in digests else "new"
    return found


def staged_page(upload: Upload, number: int, by_folder: bool) -> StagedPage:
    rows = list(upload.documents.order_by("pk"))
    found, pages = targets(upload, rows, by_folder), Paginator(rows, PAGE_SIZE)
    distinct = {found[row.pk] for row in rows if not row.skipped}
    return StagedPage(
        count=pages.count,
        pages=pages.num_pages,
        fates=Counter(fate for _, fate in distinct),
        results=[
            StagedRow(
                id=row.pk,
                name=found[row.pk][0],
                title=row.title,
                folder=row.folder,
                fate=found[row.pk][1],
                words=row.words,
                kept_words=row.kept_words,
                left_out_parts=len(row.cut["left_out"]) if row.cut else 0,
                spans=row.spans,
                links=row.links,
                skipped=row.skipped,
            )
            for row in pages.get_page(number)
        ],
    )


def staged_document(row: StagedDocument) -> documents.Document:
    if not (path := row.upload.files.fetch(SPOOL) / SPOOL).exists():
        raise InputError("This text cannot be shown: it is part of a project's archive, or has been imported.")
    with path.open("rb") as spool:
        spool.seek(row.place)
        return DOCUMENT.validate_json(spool.readline())


def staged_text(row: StagedDocument) -> StagedText:
    return StagedText(name=row.name, text=staged_document(row).text, cut=row.cut, kept_words=row.kept_words)
