"""Keeps a project's tallies right. Whatever changes a document's stage, purpose or works calls this, under the
project's lock."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, QuerySet

from docsep_app.models import Document, Project
from docsep_app.queries.tallies import Key, standpoints, stored_standpoint


def recount(project: Project, *document_ids: int) -> None:
    recount_among(project, Document.objects.filter(pk__in=document_ids))


def recount_among(project: Project, documents: QuerySet[Document]) -> None:
    changes: Counter[Key] = Counter()
    for batch in standpoints(project, documents):
        alike: dict[tuple[str, int, tuple[Key, ...]], list[int]] = defaultdict(list)
        for document, now in batch:
            if (before := stored_standpoint(document)) != now:
                changes.update(now.counted)
                changes.subtract(before.counted)
                alike[now.status, now.vacancies, tuple(now.counted)].append(document.pk)
            if before.sort_name != now.sort_name:
                Document.objects.filter(pk=document.pk).update(sort_name=now.sort_name)
        for (status, vacancies, counted), ids in alike.items():
            Document.objects.filter(pk__in=ids).update(status=status, vacancies=vacancies, counted=counted)
    _add(project, changes.items())


def forget(project: Project, document: Document) -> None:
    """Before it is deleted."""
    _add(project, ((key, -1) for key in stored_standpoint(document).counted))


@transaction.atomic
def count_afresh(project_id: int) -> None:
    project = Project.objects.select_for_update().get(pk=project_id)
    project.tallies.all().delete()
    project.documents.update(counted=[])
    recount_among(project, project.documents.all())


def _add(project: Project, changes: Iterable[tuple[Key, int]]) -> None:
    for (person, stage, name), change in changes:
        if change and not project.tallies.filter(person=person, stage=stage, name=name).update(
            count=F("count") + change
        ):
            project.tallies.create(person=person, stage=stage, name=name, count=change)
