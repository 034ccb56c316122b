from collections import Counter
from collections.abc import Sequence

from django.db import transaction

from annotation.errors import InputError
from docsep_app.models import Document, Edit, Project, Work


@transaction.atomic
def assign(project: Project, document_ids: Sequence[int], user_ids: Sequence[int], per_document: int) -> int:
    """Tops each document up to `per_document` annotators, taking the least busy first. Returns how many it added."""
    people = list(dict.fromkeys(user_ids))
    if project.memberships.filter(user_id__in=people).count() < len(people):
        raise InputError("Someone you chose is not in this project. Add them on the People page first.")
    documents = project.documents.select_for_update().filter(pk__in=document_ids).order_by("name")
    names = dict(documents.values_list("pk", "name"))
    if len(names) < len(set(document_ids)):
        raise InputError("A document you chose is no longer in this project. Reload the page.")

    load: Counter[int] = Counter()
    assigned: dict[int, set[int]] = {document: set() for document in names}
    members = set(project.memberships.values_list("user_id", flat=True))
    works = Work.objects.filter(document__project=project).exclude(annotator=None)
    for document, person, submitted_at in works.values_list("document", "annotator", "submitted_at"):
        load[person] += 1
        if document in assigned and (submitted_at or person in members):
            assigned[document].add(person)

    new = []
    for document, present in assigned.items():
        free = sorted((person for person in people if person not in present), key=load.__getitem__)
        wanted = max(0, per_document - len(present))
        if len(free) < wanted:
            raise InputError(f"{names[document]} needs {wanted} more annotator(s). Choose more people.")
        load.update(free[:wanted])
        new += [Work(document_id=document, annotator_id=person) for person in free[:wanted]]
    return len(Work.objects.bulk_create(new))


@transaction.atomic
def unassign(work: Work) -> None:
    work = Work.objects.select_for_update().get(pk=work.pk)
    if work.revision or work.submitted_at:
        raise InputError(f"{work.annotator} has already worked on this document, and that work would be lost.")
    work.delete()


@transaction.atomic
def delete_document(document: Document) -> None:
    """Only a document that holds nothing but what was uploaded."""
    list(document.works.select_for_update())
    edits = Edit.objects.filter(work__document=document).exclude(origin=Edit.Origin.IMPORT)
    if edits.exists() or document.decisions.exists():
        raise InputError("People have worked on this document, and that work would be lost.")
    document.delete()
