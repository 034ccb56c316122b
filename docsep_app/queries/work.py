from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from django.db.models import F, QuerySet
from pydantic import TypeAdapter

from annotation import documents
from annotation.documents import Link, Span
from annotation.edits import Annotations, Change
from annotation.meanings import Meaning
from annotation.schema import Schema
from annotation.text import sentence_starts
from docsep_app import access
from docsep_app.models import Document, Membership, StoredLink, StoredSpan, Work
from docsep_app.queries.records import Record

SPAN = TypeAdapter(Span)
CHANGES = TypeAdapter(Sequence[Change])

WorkStatus = Literal["new", "started", "submitted", "gold"]


class WorkDetail(Record):
    id: int
    project: int
    title: str
    text: str
    sentences: list[int]
    bookmark: int
    provenance: str
    annotator: str | None
    status: WorkStatus
    revision: int
    created_at: datetime
    may_edit: bool
    may_reopen: bool
    types: Schema
    meanings: dict[str, Meaning]  # by label, in lower case
    spans: list[Span]
    links: list[Link]


def status_of(work: Work) -> WorkStatus:
    if work.is_gold:
        return "gold"
    return "submitted" if work.submitted_at else "started" if work.revision else "new"


def awaited_work() -> QuerySet[Work]:
    """Unsubmitted work of people who are still in the project."""
    return Work.objects.filter(submitted_at=None, annotator__memberships__project=F("document__project"))


def read_annotations(spans: QuerySet[StoredSpan], links: QuerySet[StoredLink]) -> Annotations:
    link_rows = links.order_by("pk").values_list("key", "label", "source", "target", "details")
    return Annotations.of(
        map(SPAN.validate_python, spans.order_by("pk").values_list("content", flat=True)),
        (Link(key, label, source, target, **(details or {})) for key, label, source, target, details in link_rows),
    )


def annotations_of(work: Work) -> Annotations:
    """Reads again if an edit lands meanwhile, so that spans, links and `work.revision` belong together."""
    while True:
        revision = work.revision
        state = read_annotations(work.spans.all(), work.links.all())
        work.refresh_from_db(fields=["revision"])
        if work.revision == revision:
            return state


def as_document(work: Work) -> documents.Document:
    state, stored = annotations_of(work), work.document
    return documents.Document(
        stored.name, stored.text, tuple(state.spans.values()), tuple(state.links.values()), stored.metadata
    )


def sentences_of(stored: Document) -> list[int]:
    return sentence_starts(documents.Document(stored.name, stored.text, metadata=stored.metadata))


def detail(work: Work, viewer: Membership) -> WorkDetail:
    state, schema = annotations_of(work), Schema.model_validate(viewer.project.schema)
    stored = work.document
    # The table's keys are case-folded, and a browser can only lower-case.
    offered = {link_type.label.lower(): link_type.meaning for link_type in schema.link_types}
    return WorkDetail(
        id=work.pk,
        project=viewer.project_id,
        title=stored.title,
        text=stored.text,
        sentences=sentences_of(stored),
        bookmark=work.bookmarks.filter(reader_id=viewer.user_id).values_list("position", flat=True).first() or 0,
        provenance=stored.provenance,
        annotator=work.annotator.username if work.annotator else None,
        status=status_of(work),
        revision=work.revision,
        created_at=work.created_at,
        may_edit=access.may_edit(work, viewer),
        may_reopen=access.may_reopen(work, viewer),
        types=schema,
        meanings=schema.meanings().labels | offered,
        spans=list(state.spans.values()),
        links=list(state.links.values()),
    )
