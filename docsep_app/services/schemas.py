from collections.abc import Mapping
from dataclasses import replace

from django.db import transaction

from annotation.adjudication.merging import Choice, WrittenLink, WrittenSpan, carry_decisions
from annotation.documents import Span
from annotation.edits import EditConflict
from annotation.errors import InputError
from annotation.schema import Schema
from annotation.schema_change import SchemaChange, Usage
from annotation.stages import layer_of_meaning
from docsep_app.models import Decision, Document, Edit, Project, StartingPoint, StoredLink
from docsep_app.queries import adjudication, schemas
from docsep_app.queries.adjudication import CHOICE, MERGED
from docsep_app.queries.work import ANNOTATIONS, annotations_of, starting_point_of
from docsep_app.services.stages import lock_project
from docsep_app.services.work import lock, replace_annotations


@transaction.atomic
def change_schema(
    project: Project,
    before: Schema,
    after: Schema,
    span_moves: Mapping[str, str],
    link_moves: Mapping[str, str],
    accepted: list[str] | None = None,
) -> list[str]:
    """If the change touches annotations in other ways than those `accepted`, returns them and changes nothing."""
    project = lock_project(project.pk)
    if Schema.model_validate(project.schema) != before:
        raise EditConflict("Someone else has changed the schema. Reload the page to see theirs.")
    change, usage = SchemaChange(before, after, span_moves, link_moves), schemas.usage(project)
    _require_same_stages(project, change, usage)
    if (consequences := change.consequences(usage)) and consequences != accepted:
        return consequences
    documents = (
        project.documents.all() if change.alters(usage) else project.documents.filter(starting_point__isnull=False)
    )
    for document in documents.iterator():
        _apply(change, document)
    project.schema = after.model_dump(mode="json")
    project.save(update_fields=["schema"])
    return []


def _require_same_stages(project: Project, change: SchemaChange, usage: Usage) -> None:
    """A link that fell to another stage would drop out of the work that holds it."""
    drawn = StoredLink.objects.filter(work__document__project=project, work__annotator__isnull=False)
    for label in usage.links if len(project.plan) > 1 else ():
        old, new = change.old_meanings[label], change.new_meanings[change.label(label)]
        if layer_of_meaning(old) != layer_of_meaning(new) and drawn.filter(label=label).exists():
            raise InputError(
                f"{label} links cannot go from “{old}” to “{new}”: that belongs to another stage, and annotators "
                "already have such links. Add a new type for the other stage instead."
            )


def _apply(change: SchemaChange, document: Document) -> None:
    """Renames in everyone's work and in gold, and keeps each decision with the annotations that it was about."""
    stages = set(document.decisions.values_list("stage", flat=True))
    earlier = {stage: adjudication.comparison(document, stage, change.old_meanings) for stage in stages}
    for work in document.works.all():
        replace_annotations(work, None, change.apply(annotations_of(lock(work))), Edit.Origin.SCHEMA)
    if start := starting_point_of(document):
        renamed = ANNOTATIONS.dump_python(change.apply(start), mode="json", exclude_defaults=True)
        StartingPoint.objects.filter(document=document).update(annotations=renamed)
    for settlement in document.settlements.all():
        merged = MERGED.validate_python(settlement.merged)
        merged.annotations = change.apply(merged.annotations)
        settlement.merged = MERGED.dump_python(merged, mode="json", exclude_defaults=True)
        settlement.save()
    for stage, old in earlier.items():
        new = adjudication.comparison(document, stage, change.new_meanings)
        carried = carry_decisions(old, new, adjudication.decisions(document, stage))
        rows = {row.item: row for row in document.decisions.filter(stage=stage)}
        kept = {item: row for item, row in rows.items() if item not in carried}
        for old_item, (item, choice) in carried.items():
            kept[item] = row = rows[old_item]
            row.item, row.choice = item, CHOICE.dump_python(_renamed(change, choice), mode="json")
        document.decisions.filter(stage=stage).delete()
        Decision.objects.bulk_create(kept.values())


def _renamed(change: SchemaChange, choice: Choice) -> Choice:
    if isinstance(choice, WrittenSpan):
        span = change.span(Span("", choice.kind, choice.type, choice.fragments))
        return replace(choice, kind=span.kind, type=span.type)
    return replace(choice, label=change.label(choice.label)) if isinstance(choice, WrittenLink) else choice
