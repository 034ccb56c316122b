from enum import StrEnum
from typing import Any, Literal

from django.core.paginator import Paginator
from django.db.models import Case, Exists, OuterRef, Prefetch, Q, QuerySet, TextField, Value, When
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce, Lower
from pydantic import BaseModel, Field

from docsep_app import access
from docsep_app.models import Membership, Project, Purpose, Work
from docsep_app.queries.assignments import with_vacancies
from docsep_app.queries.records import Record
from docsep_app.queries.searching import SearchIn, matching
from docsep_app.queries.work import WorkStatus, status_of

PAGE_SIZE = 50


class DocumentStatus(StrEnum):
    """Where a document stands at its current stage."""

    UNASSIGNED = "unassigned"
    ANNOTATING = "annotating"
    ADJUDICATING = "adjudicating"
    RESERVED = "reserved"  # for qualification, before all of its stages had gold
    GOLD = "gold"


class DocumentFilter(BaseModel):
    page: int = Field(1, ge=1)
    search: str = Field("", max_length=200)
    within: SearchIn = "name"
    person: int | None = Field(None, ge=1, lt=2**63)
    work: Literal["open", "submitted"] | None = None  # that person's, or anyone's
    status: DocumentStatus | None = None
    stage: int | None = Field(None, ge=0, le=2)
    beyond: int | None = Field(None, ge=0, le=2)  # a stage that is closed


class Assignment(Record):
    work: int
    annotator: str
    stage: int
    status: WorkStatus
    reason: str
    mine: bool
    in_reach: bool


class Standpoint(Record):
    status: DocumentStatus
    settled: int
    reached: int
    vacancies: int
    purpose: Purpose


class DocumentRow(Record):
    id: int
    name: str
    title: str
    words: int
    assignments: list[Assignment]  # an annotator gets only their own
    progress: Standpoint | None  # for reviewers
    blind: bool
    gold: int | None


class DocumentPage(Record):
    count: int
    pages: int
    people: dict[int, str]  # by user id: those who have work here, for reviewers
    results: list[DocumentRow]


def with_status(project: Project) -> QuerySet[Any]:
    awaited = Work.objects.current().open().filter(document=OuterRef("pk"))
    return with_vacancies(project).annotate(
        status=Case(
            When(settled=len(project.plan), then=Value(DocumentStatus.GOLD.value)),
            When(~Q(purpose=Purpose.REAL), then=Value(DocumentStatus.RESERVED.value)),
            When(Exists(awaited), then=Value(DocumentStatus.ANNOTATING.value)),
            When(vacancies__lte=0, then=Value(DocumentStatus.ADJUDICATING.value)),
            default=Value(DocumentStatus.UNASSIGNED.value),
        )
    )


def page(viewer: Membership, wanted: DocumentFilter) -> DocumentPage:
    documents = with_status(viewer.project)
    documents = documents.alias(shown_title=Coalesce(KT("metadata__title"), "name", output_field=TextField()))
    works = (
        Work.objects.filter(purpose=Purpose.REAL).select_related("annotator").order_by("stage", "annotator__username")
    )
    if search := wanted.search.strip():
        documents = documents.filter(matching(viewer, search, wanted.within))
    if not viewer.reviews:
        works = works.filter(annotator_id=viewer.user_id)
        documents = documents.filter(pk__in=works.values("document"))
    else:
        documents = documents.filter(status=wanted.status.value) if wanted.status else documents
        documents = documents if wanted.stage is None else documents.filter(settled=wanted.stage)
        documents = documents if wanted.beyond is None else documents.filter(settled__gt=wanted.beyond)
    if wanted.person or wanted.work or (wanted.stage is not None and not viewer.reviews):
        documents = documents.filter(pk__in=_wanted_work(viewer, wanted).values("document"))
    my_turn = Exists(access.blind_documents(viewer.user_id).filter(document=OuterRef("pk")))
    documents = documents.annotate(blind=my_turn).order_by("-blind", Lower("shown_title"), "pk")
    pages = Paginator(documents.prefetch_related(Prefetch("works", works)), PAGE_SIZE)
    people = Work.objects.live().filter(document__project=viewer.project) if viewer.reviews else Work.objects.none()
    return DocumentPage(
        count=pages.count,
        people=dict(people.values_list("annotator", "annotator__username").distinct()),
        pages=pages.num_pages,
        results=[_row(row, viewer) for row in pages.get_page(wanted.page)],
    )


def _wanted_work(viewer: Membership, wanted: DocumentFilter) -> QuerySet[Work]:
    """Annotators filter by their own work only, since a document's stage would tell of others' progress."""
    works = Work.objects.live()
    works = works.open() if wanted.work == "open" else works.submitted() if wanted.work else works
    if person := wanted.person if viewer.reviews else viewer.user_id:
        works = works.filter(annotator_id=person)
    return works if viewer.reviews or wanted.stage is None else works.filter(stage=wanted.stage)


def _row(document: Any, viewer: Membership) -> DocumentRow:
    works, sees_all = document.works.all(), viewer.reviews and not document.blind
    return DocumentRow(
        id=document.pk,
        name=document.name,
        title=document.title,
        words=document.words,
        assignments=[
            Assignment(
                work=work.pk,
                annotator=work.annotator.username,
                stage=work.stage,
                status=status_of(work),
                reason=work.reason if sees_all else "",
                mine=work.annotator_id == viewer.user_id,
                in_reach=sees_all or (work.annotator_id == viewer.user_id and access.is_in_reach(work)),
            )
            for work in works
            if not work.is_gold
        ],
        progress=Standpoint.model_validate(document, from_attributes=True) if viewer.reviews else None,
        blind=document.blind,
        gold=next((work.pk for work in works if work.is_gold and sees_all), None),
    )
