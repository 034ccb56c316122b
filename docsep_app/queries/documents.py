from typing import Literal

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce
from pydantic import BaseModel, Field

from docsep_app import access
from docsep_app.models import Document, DocumentStatus, Membership, Purpose, User, Work
from docsep_app.queries.records import Page, Record, page_count
from docsep_app.queries.searching import SearchIn, matching
from docsep_app.queries.tallies import LISTED, Tallies
from docsep_app.queries.work import WorkStatus, status_of

PAGE_SIZE = 50
_COST_OF_SORTING = 4  # a document, against walking past it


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


class DocumentProgress(Record):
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
    progress: DocumentProgress | None  # for reviewers
    blind: bool
    gold: int | None


class DocumentPage(Page):
    people: dict[int, str]  # by user id: those who have work here, for reviewers
    results: list[DocumentRow]


def page(viewer: Membership, wanted: DocumentFilter) -> DocumentPage:
    """The viewer's open work comes first. Each part is read by itself, so that an index can give its order."""
    tallies = Tallies.of(viewer.project)
    documents, count = _matching(viewer, wanted, tallies)
    pages, open_work = page_count(count, PAGE_SIZE), access.blind_documents(viewer.user_id)
    start = (min(wanted.page, pages) - 1) * PAGE_SIZE
    if _are_many(tallies.of_person(viewer.user_id, "open"), tallies):
        own = documents.filter(Exists(open_work.filter(document=OuterRef("pk"))))
    else:
        own = Document.objects.filter(pk__in=open_work).filter(Exists(documents.filter(pk=OuterRef("pk"))))
    first = list(own.order_by("sort_name", "pk").values_list("pk", flat=True)[: start + PAGE_SIZE])
    others = documents.exclude(pk__in=open_work).order_by("sort_name", "pk").values_list("pk", flat=True)
    ids = [
        *first[start:],
        *others[max(0, start - len(first)) : start + PAGE_SIZE - len(first)],
    ]
    works = (
        Work.objects.filter(purpose=Purpose.REAL).select_related("annotator").order_by("stage", "annotator__username")
    )
    rows = Document.objects.defer("text").prefetch_related(Prefetch("works", works)).in_bulk(ids)
    people = User.objects.filter(pk__in=[person for person, _ in tallies.people("live") if viewer.reviews])
    return DocumentPage(
        count=count,
        pages=pages,
        people=dict(people.values_list("pk", "username")),
        results=[_row(rows[pk], viewer, pk in first) for pk in ids if pk in rows],
    )


def _are_many(documents: int, tallies: Tallies) -> bool:
    """Whether a walk along all titles fills a page with them sooner than sorting them would."""
    return _COST_OF_SORTING * documents**2 > PAGE_SIZE * tallies.documents() and documents > PAGE_SIZE


def _matching(viewer: Membership, wanted: DocumentFilter, tallies: Tallies) -> tuple[QuerySet[Document], int]:
    """With their number, from the tallies where those have it."""
    documents, search = viewer.project.documents.all(), wanted.search.strip()
    if viewer.reviews:
        stages = [s for s in range(4) if wanted.stage in (None, s) and (wanted.beyond is None or s > wanted.beyond)]
        documents = documents.filter(status=wanted.status.value) if wanted.status else documents
        documents = documents.filter(settled__in=stages) if len(stages) < 4 else documents
        count = tallies.documents(wanted.status, stages)
    else:
        theirs = Work.objects.filter(purpose=Purpose.REAL, annotator_id=viewer.user_id)
        count = tallies.of_person(viewer.user_id, LISTED)
        has_many = _are_many(count, tallies)
        documents = documents.filter(
            Exists(theirs.filter(document=OuterRef("pk"))) if has_many else Q(pk__in=theirs.values("document"))
        )
    if by_work := wanted.person or wanted.work or (wanted.stage is not None and not viewer.reviews):
        documents = documents.filter(pk__in=_wanted_work(viewer, wanted).values("document"))
    if search:
        titled = documents.alias(shown_title=Coalesce(KT("metadata__title"), "name", output_field=TextField()))
        documents = titled.filter(matching(viewer, search, wanted.within))
    return documents, documents.count() if search or by_work else count


def _wanted_work(viewer: Membership, wanted: DocumentFilter) -> QuerySet[Work]:
    """Annotators filter by their own work only, since a document's stage would tell of others' progress."""
    works = Work.objects.live()
    works = works.open() if wanted.work == "open" else works.submitted() if wanted.work else works
    if person := wanted.person if viewer.reviews else viewer.user_id:
        works = works.filter(annotator_id=person)
    return works if viewer.reviews or wanted.stage is None else works.filter(stage=wanted.stage)


def _row(document: Document, viewer: Membership, blind: bool) -> DocumentRow:
    works = [work for work in document.works.all() if viewer.reviews or work.annotator_id == viewer.user_id]
    sees_all = viewer.reviews and not blind
    return DocumentRow(
        id=document.pk,
        name=document.name,
        title=document.title,
        words=document.words,
        assignments=[
            Assignment(
                work=work.pk,
                annotator=str(work.annotator),
                stage=work.stage,
                status=status_of(work),
                reason=work.reason if sees_all else "",
                mine=work.annotator_id == viewer.user_id,
                in_reach=sees_all or (work.annotator_id == viewer.user_id and access.is_in_reach(work)),
            )
            for work in works
            if not work.is_gold
        ],
        progress=DocumentProgress.model_validate(document, from_attributes=True) if viewer.reviews else None,
        blind=blind,
        gold=next((work.pk for work in works if work.is_gold and sees_all), None),
    )
