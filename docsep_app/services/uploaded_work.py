"""Stores one uploaded document, whole or not at all, with its annotations as gold, someone's work or a start."""

from typing import Literal

from django.db import transaction
from django.utils import timezone

from annotation import documents
from annotation.edits import Annotations, require_short_names
from annotation.errors import InputError
from annotation.matching import match_spans
from annotation.stages import Layer, layer_of, on_top_of
from annotation.text import move_to_text, text_digest
from docsep_app.models import Document, Edit, Project, Purpose, StartingPoint, User, Work
from docsep_app.queries.adjudication import open_stage
from docsep_app.queries.work import ANNOTATIONS, annotations_of, starting_point_of
from docsep_app.services.stages import bring_up_to_date, give_starting_point, lock_project, move_to_stage
from docsep_app.services.tallies import recount
from docsep_app.services.work import replace_annotations

Owner = User | Literal["gold", "start", "text"]


@transaction.atomic
def import_document(
    project: Project,
    admin: User,
    document: documents.Document,
    owner: Owner = "gold",
    stages: int | None = None,
    source_digest: str = "",
) -> tuple[bool, bool]:
    """Whether the document was new, and whether annotations were stored."""
    require_short_names([document.name, *(span.id for span in document.spans), *(link.id for link in document.links)])
    project, digest = lock_project(project.pk), text_digest(document.text)
    fields = {"text": document.text, "words": len(document.text.split()), "metadata": document.metadata}
    stored, added = project.documents.get_or_create(
        name=document.name, defaults=fields | {"digest": digest, "source_digest": source_digest or digest}
    )
    # Someone who found nothing to mark has still finished; but a bare text is not gold.
    is_raw = owner == "text" or not (document.spans or isinstance(owner, User))
    # A raw text is the same document however it was cut.
    if stored.digest != digest and not (is_raw and (source_digest or digest) in (stored.digest, stored.source_digest)):
        raise InputError("The project has another text under this name. Rename the file to add it as well.")
    annotated = not is_raw and _store_annotations(stored, admin, move_to_text(document, stored.text), owner, stages)
    recount(project, stored.pk)
    return added, annotated


def _store_annotations(
    stored: Document, admin: User, document: documents.Document, owner: Owner, stages: int | None
) -> bool:
    annotations = Annotations.of(document.spans, document.links)
    if isinstance(owner, User):
        return _store_work(stored, admin, annotations, owner)
    if owner == "start":
        return _store_starting_point(stored, annotations)
    return _store_gold(stored, admin, annotations, stages or len(stored.project.plan))


def _store_starting_point(stored: Document, annotations: Annotations) -> bool:
    if (present := starting_point_of(stored)) == annotations:
        return False
    if present or stored.works.real().filter(stage__gte=stored.settled, is_started=True).exists():
        raise InputError(
            "This document has another starting point, or someone has begun it. Everyone must start alike."
        )
    content = ANNOTATIONS.dump_python(annotations, mode="json", exclude_defaults=True)
    StartingPoint.objects.create(document=stored, annotations=content)
    give_starting_point(list(stored.works.current().open()), stored.project)
    return True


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
        given = annotations_of(work)
        if len(match_spans(annotations.spans.values(), given.spans.values(), exact=True)) < len(annotations.spans):
            raise InputError(
                f"This document is at the stage “{kind.heading}”, and the file has spans that its gold lacks."
            )
        annotations = on_top_of(given, annotations, kind, meanings)
    if is_new := _store(work, admin, annotations):
        Work.objects.filter(pk=work.pk).update(submitted_at=timezone.now())
    return is_new
