"""Stores one uploaded document, with its annotations as gold or as someone's work."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from annotation import documents
from annotation.edits import Annotations
from annotation.errors import InputError
from annotation.matching import match_spans
from annotation.stages import Layer, layer_of, only
from annotation.text import move_to_text, same_but_for_white_space
from docsep_app.models import Document, Edit, Project, Purpose, User, Work
from docsep_app.queries.adjudication import open_stage
from docsep_app.queries.work import annotations_of
from docsep_app.services.stages import bring_up_to_date, lock_project, move_to_stage
from docsep_app.services.work import replace_annotations


@transaction.atomic
def import_document(
    project: Project, admin: User, document: documents.Document, annotator: User | None, stages: int | None = None
) -> tuple[bool, bool]:
    """Whether the document was new, and whether annotations were stored."""
    project = lock_project(project.pk)
    fields = {"text": document.text, "words": len(document.text.split()), "metadata": document.metadata}
    stored, added = project.documents.get_or_create(name=document.name, defaults=fields)
    if not same_but_for_white_space(stored.text, document.text):
        raise InputError("The project has another text under this name. Rename the file to add it as well.")
    document = move_to_text(document, stored.text)
    annotations = Annotations.of(document.spans, document.links)
    # Someone who found nothing to mark has still finished; but a bare text is not gold.
    if annotator:
        return added, _store_work(stored, admin, annotations, annotator)
    return added, bool(document.spans) and _store_gold(stored, admin, annotations, stages or len(project.plan))


def _store(work: Work, admin: User, annotations: Annotations) -> bool:
    if work.is_started or work.submitted_at or work.withdrawn or (work.is_gold and work.revision):
        if annotations_of(work) == annotations:
            return False
        owner = f"work by {work.annotator}" if work.annotator else "gold"
        raise InputError(f"This document already has different {owner}, which was kept. The file's was not stored.")
    replace_annotations(work, admin, annotations, Edit.Origin.IMPORT)
    return True


def _store_gold(stored: Document, admin: User, annotations: Annotations, stages: int) -> bool:
    if not _store(stored.works.get_or_create(annotator=None)[0], admin, annotations):
        return False
    stored.reached = min(stages, len(stored.project.plan))
    # A stage that people are working on stays open, so that their work is not cut short.
    move_to_stage(stored, stored.settled if stored.works.current().open().exists() else stored.reached)
    return True


def _store_work(stored: Document, admin: User, annotations: Annotations, annotator: User) -> bool:
    """It becomes work at the document's current stage."""
    project, stage = stored.project, open_stage(stored)
    kind, meanings = project.plan[stage].kind, project.meanings()
    if stored.purpose != Purpose.REAL:
        raise InputError("This document is used for qualification, so it takes no other work.")
    if any(layer_of(link, meanings) not in (*kind.given, *kind.layers) for link in annotations.links.values()):
        raise InputError(
            f"This document is at the stage “{kind.heading}”, and the file has links of a later one. "
            "To compare finished files, upload them to a project with a single stage."
        )
    work, _ = stored.works.get_or_create(annotator=annotator, stage=stage, purpose=Purpose.REAL)
    if Layer.SPANS in kind.given:
        bring_up_to_date([work], project)
        given = only(annotations_of(work), kind.given, meanings)
        ids = {a.id: b.id for a, b in match_spans(annotations.spans.values(), given.spans.values(), exact=True)}
        if len(ids) < len(annotations.spans):
            raise InputError(
                f"This document is at the stage “{kind.heading}”, and the file has spans that its gold lacks."
            )
        drawn = only(annotations, kind.layers, meanings).links.values()
        # The file's ids could be those of gold's links.
        moved = (
            replace(link, id=f"{kind}-{link.id}", source=ids[link.source], target=ids[link.target]) for link in drawn
        )
        annotations = Annotations.of(given.spans.values(), (*given.links.values(), *moved))
    if is_new := _store(work, admin, annotations):
        Work.objects.filter(pk=work.pk).update(submitted_at=timezone.now())
    return is_new
