from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from itertools import combinations, islice

from django.db.models import Exists, OuterRef
from pydantic import BaseModel

from annotation import documents
from annotation.agreement.disagreements import Disagreement, disagreements
from annotation.agreement.measures import Tally
from annotation.agreement.report import Counted, Report, report, table
from annotation.agreement.rows import Row, rows_of
from annotation.agreement.tallies import DocumentTallies, tally_document
from annotation.agreement.units import Units
from docsep_app import access
from docsep_app.models import Document, Membership, Project, StartingPoint, Work
from docsep_app.models.work import Works
from docsep_app.queries.excerpts import Excerpt, excerpt
from docsep_app.queries.records import Record
from docsep_app.queries.remembering import remembered
from docsep_app.queries.suggestions import SuggestionUse, use_of_suggestions
from docsep_app.queries.work import as_document

PAGE_SIZE = 25
_DAYS_SHOWN_SINGLY = 21


class Scope(BaseModel):
    """With both names, only that pair of annotators."""

    first: str = ""
    second: str = ""


class Cell(Scope):
    row: Row
    document: int | None = None
    since: date | None = None
    until: date | None = None
    label: str = ""
    first_has: str = ""
    second_has: str = ""


class Figures(Record):
    kappa: float | None
    f1: float | None
    units: int


class DocumentAgreement(Record):
    id: int
    title: str
    rows: dict[Row, Figures]


class Period(Record):
    since: date
    until: date
    documents: int
    rows: dict[Row, Figures]


class Agreement(Record):
    report: Report
    documents: list[DocumentAgreement]
    periods: list[Period]
    hidden_documents: int  # left out because the viewer is still annotating them
    returned: int  # how much of the work was sent back, and so is not wholly independent
    from_starting_point: int  # documents on which everyone began with the same annotations
    suggestions: list[SuggestionUse]


class Case(Record):
    document: int
    title: str
    annotators: list[str]
    works: list[int]
    position: int
    excerpts: list[Excerpt]
    sides: list[str]
    implied: bool
    in_kappa: bool


class Cases(Record):
    results: list[Case]
    has_more: bool


@dataclass(frozen=True)
class _Round:
    """The submitted work on one document at one stage."""

    document: Document
    works: dict[str, Work]

    def day_of(self, pair: tuple[str, str]) -> date:
        return max(time for name in pair if (time := self.works[name].submitted_at)).date()


def _compared(viewer: Membership, scope: Scope) -> Works:
    """Submitted work beside which someone else's stands."""
    works = Work.objects.live().submitted()
    if scope.first and scope.second:
        works = works.filter(annotator__username__in=[scope.first, scope.second])
    beside = works.filter(document=OuterRef("document"), stage=OuterRef("stage")).exclude(pk=OuterRef("pk"))
    return works.filter(Exists(beside), document__project=viewer.project)


def _visible(viewer: Membership, scope: Scope) -> Works:
    return _compared(viewer, scope).exclude(document__in=access.blind_documents(viewer.user_id))


def _rounds(works: Works) -> list[_Round]:
    joined = works.select_related("annotator", "document").defer("document__text", "document__counted")
    grouped: dict[tuple[Document, int], dict[str, Work]] = defaultdict(dict)
    for work in joined.order_by("document__name", "stage", "annotator__username"):
        grouped[work.document, work.stage][str(work.annotator)] = work
    return [_Round(document, theirs) for (document, _), theirs in grouped.items()]


def _tallied(project: Project, rounds: list[_Round]) -> list[DocumentTallies]:
    meanings = project.meanings()

    def tally(read: dict[Work, documents.Document]) -> DocumentTallies:
        rows = rows_of(project.plan[next(iter(read)).stage].kind)
        return tally_document({str(work.annotator): document for work, document in read.items()}, meanings, rows)

    return remembered("tallies", [list(found.works.values()) for found in rounds], meanings, tally)


def report_on(viewer: Membership, names: Container[str]) -> Report:
    rounds = _rounds(_visible(viewer, Scope()))
    return report(_tallied(viewer.project, [found for found in rounds if found.document.name in names]))


def agreement(viewer: Membership, scope: Scope) -> Agreement:
    rounds = _rounds(works := _visible(viewer, scope))
    tallied = _tallied(viewer.project, rounds)
    by_document: dict[Document, list[tuple[Row, Tally]]] = defaultdict(list)
    by_day: dict[date, list[tuple[Row, Tally]]] = defaultdict(list)
    for found, counts in zip(rounds, tallied, strict=True):
        for row, tallies in counts.tallies.items():
            for tally in tallies:
                by_document[found.document].append((row, tally))
                by_day[found.day_of(tally.pair)].append((row, tally))
    started = set(StartingPoint.objects.filter(document__project=viewer.project).values_list("document", flat=True))
    hidden = _compared(viewer, scope).filter(document__in=access.blind_documents(viewer.user_id))
    return Agreement(
        report=report(tallied),
        documents=[
            DocumentAgreement(id=d.pk, title=d.title, rows=_figures(theirs)) for d, theirs in by_document.items()
        ],
        periods=list(_periods(by_day)),
        hidden_documents=hidden.values("document").distinct().count(),
        from_starting_point=len(started & {document.pk for document in by_document}),
        suggestions=use_of_suggestions(viewer.project, works),
        returned=sum(work.times_returned > 0 for found in rounds for work in found.works.values()),
    )


def _figures(counted: Counted) -> dict[Row, Figures]:
    measures = table(counted, with_intervals=False)
    present = {row for row, _ in counted}
    return {row: Figures.model_validate(getattr(measures, row), from_attributes=True) for row in Row if row in present}


def _periods(by_day: dict[date, list[tuple[Row, Tally]]]) -> Iterator[Period]:
    """Days, or weeks from Monday once the campaign has run for longer."""
    weekly = bool(by_day) and (max(by_day) - min(by_day)).days > _DAYS_SHOWN_SINGLY
    grouped: dict[date, list[tuple[Row, Tally]]] = defaultdict(list)
    for day, counted in sorted(by_day.items()):
        grouped[day - timedelta(day.weekday() * weekly)] += counted
    for since, counted in grouped.items():
        documents = len({tally.document for _, tally in counted})
        yield Period(since=since, until=since + timedelta(6 * weekly), documents=documents, rows=_figures(counted))


def cases(viewer: Membership, cell: Cell, page: int) -> Cases:
    """Reads only as many documents as the page needs."""
    start = (page - 1) * PAGE_SIZE
    found = list(islice(_cases(viewer, cell), start, start + PAGE_SIZE + 1))
    return Cases(results=[make() for make in found[:PAGE_SIZE]], has_more=len(found) > PAGE_SIZE)


def _cases(viewer: Membership, cell: Cell) -> Iterator[partial[Case]]:
    stages = [number for number, stage in enumerate(viewer.project.plan) if cell.row in rows_of(stage.kind)]
    meanings, works = viewer.project.meanings(), _visible(viewer, cell).filter(stage__in=stages)
    for found in _rounds(works if cell.document is None else works.filter(document=cell.document)):
        for pair in combinations(found.works, 2):
            if not (cell.since or date.min) <= found.day_of(pair) <= (cell.until or date.max):
                continue
            units = Units({name: as_document(found.works[name]) for name in pair}, meanings)
            for case in disagreements(units, cell.row):
                in_cell = not cell.first_has or (cell.first_has, cell.second_has) in case.cells
                if in_cell and (not cell.label or cell.label in case.labels):
                    yield partial(_case, found, pair, case)


def _case(found: _Round, pair: tuple[str, str], case: Disagreement) -> Case:
    return Case(
        document=found.document.pk,
        title=found.document.title,
        annotators=list(pair),
        works=[found.works[name].pk for name in pair],
        position=case.places[0][0][0],
        excerpts=[excerpt(found.document.text, place[0][0], place[-1][1]) for place in case.places],
        sides=list(case.sides),
        implied=case.implied,
        in_kappa=bool(case.cells),
    )
