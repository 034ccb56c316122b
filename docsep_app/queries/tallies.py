"""Where each document stands, and the counts that are kept of that."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from docsep_app.models import Document, DocumentStatus, Project, Purpose, Work

Key = tuple[int, int, str]  # a user's id or DOCUMENTS, a stage, and what is counted
DOCUMENTS = 0
VACANT, LISTED = "vacant", "listed"
_AT_ONCE = 500


class Standpoint(NamedTuple):
    sort_name: str
    status: str
    vacancies: int
    counted: list[Key]


class Tallies(Counter[Key]):
    @classmethod
    def of(cls, project: Project) -> "Tallies":
        rows = project.tallies.exclude(count=0).values_list("person", "stage", "name", "count")
        return cls({(person, stage, name): count for person, stage, name, count in rows})

    def documents(self, status: str | None = None, stages: Sequence[int] = range(4)) -> int:
        return sum(
            self[DOCUMENTS, stage, name] for stage in stages for name in ([status] if status else DocumentStatus)
        )

    def of_person(self, user_id: int, name: str) -> int:
        return sum(self[user_id, stage, name] for stage in range(3))

    def people(self, name: str) -> list[tuple[int, int]]:
        """Each user and stage with any."""
        return [(person, stage) for person, stage, own in self if own == name and person != DOCUMENTS]


def stored_standpoint(document: Document) -> Standpoint:
    return Standpoint(document.sort_name, document.status, document.vacancies, list(map(tuple, document.counted)))


def standpoints(project: Project, documents: QuerySet[Document]) -> Iterator[list[tuple[Document, Standpoint]]]:
    """As the documents and their works have them now, some hundreds at a time."""
    last = 0
    while batch := list(documents.filter(pk__gt=last).defer("text").order_by("pk")[:_AT_ONCE]):
        works: dict[int, list[Work]] = defaultdict(list)
        for work in Work.objects.real().filter(document__in=batch):
            works[work.document_id].append(work)
        yield [(document, _standpoint(project, document, works[document.pk])) for document in batch]
        if len(batch) < _AT_ONCE:
            return
        last = batch[-1].pk


def _standpoint(project: Project, document: Document, works: list[Work]) -> Standpoint:
    current = [work for work in works if work.stage == document.settled and not work.withdrawn]
    is_closed, is_real = document.settled >= len(project.plan), document.purpose == Purpose.REAL
    vacancies = (project.plan[document.settled].annotators if is_real and not is_closed else 0) - len(current)
    if is_closed or not is_real:
        status = DocumentStatus.GOLD if is_closed else DocumentStatus.RESERVED
    elif any(work.is_open for work in current):
        status = DocumentStatus.ANNOTATING
    else:
        status = DocumentStatus.UNASSIGNED if vacancies > 0 else DocumentStatus.ADJUDICATING
    keys = {(DOCUMENTS, document.settled, name) for name in (status.value, *[VACANT] * (vacancies > 0))}
    for work in works:
        states = {
            "any": True,
            "live": not work.withdrawn,
            "open": work.is_open,
            "submitted": bool(work.submitted_at),
            "skipped": work.withdrawn == Work.Withdrawn.SKIPPED,
            "returned": work.times_returned > 0,
        }
        person = work.annotator_id or DOCUMENTS
        keys |= {(person, 0, LISTED), *((person, work.stage, name) for name, holds in states.items() if holds)}
    return Standpoint(document.title.casefold()[:200], status.value, vacancies, sorted(keys))


def are_in_step(project: Project) -> bool:
    counts = Tallies()
    for batch in standpoints(project, project.documents.all()):
        if any(stored_standpoint(document) != standpoint for document, standpoint in batch):
            return False
        counts.update(key for _, standpoint in batch for key in standpoint.counted)
    return counts == Tallies.of(project)
