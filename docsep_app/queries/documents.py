from enum import StrEnum
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Case, Exists, OuterRef, Prefetch, Q, QuerySet, TextField, Value, When
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce, Lower

from docsep_app.models import Document, Membership, Work
from docsep_app.queries.records import Record
from docsep_app.queries.work import WorkStatus, awaited_work, status_of

PAGE_SIZE = 50


class Stage(StrEnum):
    UNASSIGNED = "unassigned"
    ANNOTATING = "annotating"
    ADJUDICATING = "adjudicating"
    GOLD = "gold"


class Assignment(Record):
    work: int
    annotator: str
    status: WorkStatus
    mine: bool


class DocumentRow(Record):
    id: int
    name: str
    title: str
    words: int
    assignments: list[Assignment]  # an annotator gets only their own
    stage: Stage | None  # for reviewers
    blind: bool
    gold: int | None


class DocumentPage(Record):
    count: int
    pages: int
    results: list[DocumentRow]


def with_stage(documents: QuerySet[Document]) -> QuerySet[Any]:
    works = Work.objects.filter(document=OuterRef("pk"))
    return documents.annotate(
        stage=Case(
            When(Exists(works.filter(annotator=None)), then=Value(Stage.GOLD.value)),
            When(Exists(awaited_work().filter(document=OuterRef("pk"))), then=Value(Stage.ANNOTATING.value)),
            When(Exists(works.exclude(submitted_at=None)), then=Value(Stage.ADJUDICATING.value)),
            default=Value(Stage.UNASSIGNED.value),
        )
    )


def page(viewer: Membership, number: int, search: str, stage: Stage | None) -> DocumentPage:
    documents = with_stage(viewer.project.documents.defer("text"))
    documents = documents.alias(shown_title=Coalesce(KT("metadata__title"), "name", output_field=TextField()))
    works = Work.objects.select_related("annotator").order_by("annotator__username")
    if search:
        documents = documents.filter(Q(name__icontains=search) | Q(shown_title__icontains=search))
    if not viewer.reviews:
        works = works.filter(annotator_id=viewer.user_id)
        documents = documents.filter(works__annotator_id=viewer.user_id)
    elif stage:
        documents = documents.filter(stage=stage.value)
    my_turn = Exists(Work.objects.filter(document=OuterRef("pk"), annotator_id=viewer.user_id, submitted_at=None))
    documents = documents.annotate(blind=my_turn).order_by("-blind", Lower("shown_title"), "pk")
    pages = Paginator(documents.prefetch_related(Prefetch("works", works)), PAGE_SIZE)
    return DocumentPage(
        count=pages.count, pages=pages.num_pages, results=[_row(row, viewer) for row in pages.get_page(number)]
    )


def _row(document: Any, viewer: Membership) -> DocumentRow:
    works = document.works.all()
    return DocumentRow(
        id=document.pk,
        name=document.name,
        title=document.title,
        words=document.words,
        assignments=[
            Assignment(
                work=work.pk,
                annotator=work.annotator.username,
                status=status_of(work),
                mine=work.annotator_id == viewer.user_id,
            )
            for work in works
            if not work.is_gold
        ],
        stage=document.stage if viewer.reviews else None,
        blind=document.blind,
        gold=next((work.pk for work in works if work.is_gold and not document.blind), None),
    )
