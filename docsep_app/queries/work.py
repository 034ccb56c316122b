from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Literal, cast

from django.db.models import QuerySet
from pydantic import TypeAdapter

from annotation import documents
from annotation.documents import Link, Span
from annotation.edits import Annotations, Change
from annotation.meanings import Meaning
from annotation.schema import Schema
from annotation.stages import Layer, StageKind
from annotation.text import sentence_starts
from docsep_app import access
from docsep_app.models import Document, Membership, Purpose, StartingPoint, StoredLink, StoredSpan, Work, is_qualified
from docsep_app.queries.records import Record

SPAN = TypeAdapter(Span)
ANNOTATIONS = TypeAdapter(Annotations)
CHANGES = TypeAdapter(Sequence[Change])

WorkStatus = Literal["new", "started", "returned", "paused", "submitted", "skipped", "reassigned", "released", "gold"]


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
    stage: StageKind | None  # none for gold
    purpose: Purpose
    comment: str
    reason: str
    may_edit: bool
    layers: list[Layer]  # those that may be edited
    locked_because: str  # why the others may not, where the status does not say
    may_reopen: bool
    may_send_back: bool
    may_compare: bool
    may_have_suggestions: bool
    types: Schema
    meanings: dict[str, Meaning]  # by label, in lower case
    spans: list[Span]
    links: list[Link]


def status_of(work: Work) -> WorkStatus:
    if work.is_gold:
        return "gold"
    if work.withdrawn:
        return cast(WorkStatus, work.withdrawn)
    if work.submitted_at:
        return "submitted"
    if work.stage > work.document.settled:
        return "paused"
    return "returned" if work.times_returned else "started" if work.is_started else "new"


def gold_of(stored: Document) -> Work | None:
    return stored.works.filter(annotator=None).first()


def starting_point_of(stored: Document) -> Annotations | None:
    found = StartingPoint.objects.filter(document=stored).first()
    return ANNOTATIONS.validate_python(found.annotations) if found else None


def editable_layers(work: Work, viewer: Membership) -> tuple[list[Layer], str]:
    """The layers that the viewer may edit now, and why not the others."""
    plan, stored = viewer.project.plan, work.document
    if work.is_gold:
        if not (0 < stored.settled < len(plan) and stored.works.current().exists()):
            return list(Layer), ""
        kind = plan[stored.settled].kind
        reason = (
            f"People are building on this gold at the stage “{kind.heading}”. Reopen an earlier stage to change it."
        )
        return [layer for layer in Layer if layer not in kind.given], reason
    if work.annotator_id != viewer.user_id or not work.is_open:
        return [], ""
    if work.purpose == Purpose.REAL and not is_qualified(viewer, work.stage):
        return [], "You have to qualify for this stage first. Your home page says how."
    kind = plan[work.stage].kind
    return list(kind.layers), "" if kind is StageKind.ALL else f"Only {kind.heading.lower()} can change at this stage."


def may_have_suggestions(work: Work, viewer: Membership) -> bool:
    """Never in a qualification test or in practice for one, and only for the annotator."""
    is_on = work.purpose == Purpose.REAL and viewer.project.plan[work.stage].suggestions
    return is_on and not work.is_gold and bool(editable_layers(work, viewer)[0])


def _read_by_work(spans: QuerySet[StoredSpan], links: QuerySet[StoredLink]) -> dict[int, Annotations]:
    found: dict[int, tuple[list[Span], list[Link]]] = defaultdict(lambda: ([], []))
    for work, content in spans.order_by("pk").values_list("work", "content"):
        found[work][0].append(SPAN.validate_python(content))
    link_rows = links.order_by("pk").values_list("work", "key", "label", "source", "target", "details")
    for work, key, label, source, target, details in link_rows:
        found[work][1].append(Link(key, label, source, target, **(details or {})))
    return {work: Annotations.of(*items) for work, items in found.items()}


def read_annotations(spans: QuerySet[StoredSpan], links: QuerySet[StoredLink]) -> Annotations:
    """From rows of one work."""
    return next(iter(_read_by_work(spans, links).values()), Annotations())


def annotations_of(work: Work) -> Annotations:
    """Reads again if an edit lands meanwhile, so that spans, links and `work.revision` belong together."""
    while True:
        revision = work.revision
        state = read_annotations(work.spans.all(), work.links.all())
        work.refresh_from_db(fields=["revision"])
        if work.revision == revision:
            return state


def _document(stored: Document, text: str, state: Annotations) -> documents.Document:
    return documents.Document(
        stored.name, text, tuple(state.spans.values()), tuple(state.links.values()), stored.metadata
    )


def as_document(work: Work) -> documents.Document:
    return _document(work.document, work.text, annotations_of(work))


def as_documents(works: Sequence[Work]) -> dict[int, documents.Document]:
    """By the work's id, with four queries for all of them. One that was edited meanwhile is read again by itself."""
    ids = [work.pk for work in works]
    stored = Document.objects.only("name", "text", "metadata").in_bulk({work.document_id for work in works})
    states = _read_by_work(StoredSpan.objects.filter(work__in=ids), StoredLink.objects.filter(work__in=ids))
    revisions = dict(Work.objects.filter(pk__in=ids).values_list("pk", "revision"))

    def read(work: Work) -> documents.Document:
        if revisions.get(work.pk) != work.revision:
            return as_document(work)
        own = stored[work.document_id]
        return _document(own, own.text[: work.length], states.get(work.pk, Annotations()))

    return {work.pk: read(work) for work in works}


def sentences_of(stored: Document) -> list[int]:
    return sentence_starts(documents.Document(stored.name, stored.text, metadata=stored.metadata))


def meanings_by_label(schema: Schema) -> dict[str, Meaning]:
    # The table's keys are case-folded, and a browser can only lower-case.
    return schema.meanings().labels | {link_type.label.lower(): link_type.meaning for link_type in schema.link_types}


def detail(work: Work, viewer: Membership) -> WorkDetail:
    state, schema = annotations_of(work), Schema.model_validate(viewer.project.schema)
    stored, (layers, locked_because) = work.document, editable_layers(work, viewer)
    return WorkDetail(
        id=work.pk,
        project=viewer.project_id,
        title=stored.title,
        text=work.text,
        sentences=[start for start in sentences_of(stored) if not work.length or start < work.length],
        bookmark=work.bookmarks.filter(reader_id=viewer.user_id).values_list("position", flat=True).first() or 0,
        provenance=stored.provenance,
        annotator=work.annotator.username if work.annotator else None,
        status=status_of(work),
        revision=work.revision,
        created_at=work.created_at,
        stage=None if work.is_gold else viewer.project.plan[work.stage].kind,
        purpose=Purpose(work.purpose),
        comment=work.comment,
        reason=work.reason,
        may_edit=bool(layers),
        layers=layers,
        locked_because=locked_because,
        may_reopen=access.may_reopen(work, viewer),
        may_send_back=access.may_send_back(work, viewer),
        may_compare=access.may_compare(work, viewer),
        may_have_suggestions=may_have_suggestions(work, viewer),
        types=schema,
        meanings=meanings_by_label(schema),
        spans=list(state.spans.values()),
        links=list(state.links.values()),
    )
