"""Moves documents from stage to stage. Each function here locks the project, so that they take turns."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from annotation.edits import Annotations, EditConflict
from annotation.errors import InputError
from annotation.grading import within
from annotation.stages import AS_IN_THE_PAPER, SINGLE, Stage, on_top_of, rebase
from docsep_app import access
from docsep_app.models import Document, Edit, Membership, Project, Purpose, Work
from docsep_app.queries.reopening import dependents
from docsep_app.queries.work import annotations_of, gold_of, starting_point_of
from docsep_app.services.tallies import recount, recount_among
from docsep_app.services.work import replace_annotations


def lock_project(project_id: int) -> Project:
    # Weak enough to let rows that only refer to the project be added meanwhile.
    return Project.objects.select_for_update(no_key=True).get(pk=project_id)


def lock_document(document: Document) -> Document:
    return lock_project(document.project_id).documents.get(pk=document.pk)


@transaction.atomic
def change_stages(project: Project, before: Sequence[Stage], after: Sequence[Stage]) -> None:
    project = lock_project(project.pk)
    if project.plan not in (before, after):
        raise EditConflict("Someone else has changed the stages. Reload the page to see their settings.")
    if tuple(stage.kind for stage in after) not in (SINGLE, AS_IN_THE_PAPER):
        raise InputError(
            "A project has either the single stage `all`, or `spans`, `temporal` and `causal` in that order."
        )
    if len(after) != len(before):
        under_way = Q(works__annotator__isnull=False) | ~Q(purpose=Purpose.REAL) | ~Q(settled__in=[0, len(before)])
        if project.documents.filter(under_way | Q(settled=0, reached__gt=0)).exists():
            raise InputError(
                "The number of stages cannot change once documents are assigned, reopened, partly settled or used "
                "for qualification. Make a new project instead."
            )
        project.documents.filter(settled=len(before)).update(settled=len(after), reached=len(after))
        project.attempts.all().delete()
    Project.objects.filter(pk=project.pk).update(stages=[stage.model_dump(mode="json") for stage in after])
    if [stage.annotators for stage in project.plan] != [stage.annotators for stage in after]:
        recount_among(lock_project(project.pk), project.documents.all())


def bring_up_to_date(works: Sequence[Work], project: Project) -> None:
    """Gives work on one document the gold of the stages before its own. What this removes stays in its history."""
    gold = gold_of(works[0].document) if works and works[0].stage else None
    if gold is None:
        return
    settled, meanings = annotations_of(gold), project.meanings()
    for work in works:
        state: Annotations = rebase(annotations_of(work), settled, project.plan[work.stage].kind, meanings)
        replace_annotations(work, None, within(state, len(work.text)), Edit.Origin.GOLD)


def give_starting_point(works: Sequence[Work], project: Project) -> None:
    if not works or (start := starting_point_of(works[0].document)) is None:
        return
    for work in works:
        state = on_top_of(annotations_of(work), start, project.plan[work.stage].kind, project.meanings())
        replace_annotations(work, None, state, Edit.Origin.START)


def move_to_stage(document: Document, settled: int) -> None:
    document.settled, document.reached = settled, max(settled, document.reached)
    document.save(update_fields=["settled", "reached"])
    bring_up_to_date(list(document.works.current()), document.project)
    recount(document.project, document.pk)


@transaction.atomic
def reopen_stage(
    viewer: Membership, document_ids: Sequence[int], stage: int, accepted: list[str] | None
) -> list[str] | None:
    """Returns what depends on the stage, and changes nothing, unless that is just what was `accepted`."""
    project = lock_project(viewer.project_id)
    visible = project.documents.exclude(pk__in=access.blind_documents(viewer.user_id))
    documents = list(visible.filter(pk__in=document_ids, settled__gt=stage))
    if len(documents) < len(set(document_ids)):
        raise InputError("Choose only documents that have passed this stage, and that you are not annotating.")
    if serving := [document.title for document in documents if document.purpose != Purpose.REAL]:
        raise InputError(f"{serving[0]} is used for qualification. Take it out of that first.")
    if (consequences := dependents(project, documents, stage)) != accepted:
        return consequences
    for document in documents:
        move_to_stage(document, stage)
    return None


@transaction.atomic
def keep_gold(document: Document) -> None:
    """Closes the stages that were reopened, with the gold as it is."""
    document = lock_document(document)
    if document.settled >= document.reached:
        raise InputError("This stage has no gold to keep.")
    if document.works.live().open().filter(stage__lt=document.reached).exists():
        raise InputError("Someone is still annotating this document. Wait for them, or take the work off them.")
    move_to_stage(document, document.reached)
