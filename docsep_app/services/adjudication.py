from collections.abc import Iterator, Mapping

from django.db import transaction

from annotation import documents
from annotation.adjudication.merging import Choice, WrittenLink, WrittenSpan, merge
from annotation.adjudication.updating import update_gold
from annotation.edits import Annotations, EditConflict
from annotation.errors import InputError
from annotation.graph.timeline import Timeline
from annotation.inspection import explain
from annotation.stages import layer_of, layer_of_meaning, only
from docsep_app.models import Decision, Document, Edit, Settlement, User, Work
from docsep_app.queries import adjudication
from docsep_app.queries.adjudication import CHOICE, MERGED
from docsep_app.queries.work import annotations_of, gold_of
from docsep_app.services.stages import lock_document, move_to_stage
from docsep_app.services.work import lock, replace_annotations

_CONTRADICTIONS_SHOWN = 5


def _require_open(document: Document, stage: int) -> None:
    if stage != adjudication.open_stage(document):
        raise EditConflict("This document is at another stage now. Reload the page.")
    adjudication.require_ready(document, stage)


@transaction.atomic
def decide(document: Document, stage: int, author: User, choices: Mapping[str, Choice | None]) -> None:
    """`None` takes a decision back."""
    document = lock_document(document)
    _require_open(document, stage)
    layers, meanings = document.project.plan[stage].kind.layers, document.project.meanings()
    for choice in choices.values():
        if isinstance(choice, WrittenSpan) and (
            fault := documents.fragments_fault(choice.fragments, len(document.text))
        ):
            raise InputError(f"The span {fault}.")
        if isinstance(choice, WrittenLink) and layer_of_meaning(meanings[choice.label]) not in layers:
            raise InputError(f"{choice.label} links belong to another stage.")
    document.decisions.filter(stage=stage, item__in=[item for item, choice in choices.items() if not choice]).delete()
    Decision.objects.bulk_create(
        (
            Decision(
                document=document, stage=stage, item=item, choice=CHOICE.dump_python(choice, mode="json"), author=author
            )
            for item, choice in choices.items()
            if choice
        ),
        update_conflicts=True,
        unique_fields=["document", "stage", "item"],
        update_fields=["choice", "author", "decided_at"],
    )


@transaction.atomic
def make_gold(document: Document, stage: int, author: User, accepted: list[str] | None = None) -> Work | list[str]:
    """Closes the stage. If that has consequences other than those `accepted`, returns them and changes nothing."""
    document = lock_document(document)
    _require_open(document, stage)
    kind, meanings = document.project.plan[stage].kind, document.project.meanings()
    compared = adjudication.comparison(document, stage)
    authors = dict(document.decisions.filter(stage=stage).values_list("item", "author__username"))
    merged = merge(
        compared, adjudication.decisions(document, stage), adjudication.votes(document, stage, compared), authors
    )
    gold, earlier = gold_of(document), adjudication.earlier_merge(document, stage)
    old = annotations_of(lock(gold)) if gold else Annotations()
    new, merged = update_gold(old, earlier.annotations if earlier else None, merged, kind, meanings)

    consequences = [*_losses(document, stage, old, new, earlier is None), *_contradictions(document, new)]
    if consequences and consequences != accepted:
        return consequences
    gold = gold or Work.objects.create(document=document)
    replace_annotations(gold, author, new, Edit.Origin.ADJUDICATION)
    record = MERGED.dump_python(merged, mode="json", exclude_defaults=True)
    Settlement.objects.update_or_create(document=document, stage=stage, defaults={"merged": record})
    move_to_stage(document, stage + 1)
    return gold


def _losses(document: Document, stage: int, old: Annotations, new: Annotations, is_first: bool) -> Iterator[str]:
    plan, meanings = document.project.plan, document.project.meanings()
    replaced = only(old, plan[stage].kind.layers, meanings)
    if is_first and (count := len(replaced.spans) + len(replaced.links)):
        yield f"The result replaces the annotations that gold has for this stage ({count:,}). They stay in its history."
    for number, later in list(enumerate(plan))[stage + 1 :]:
        works = document.works.live().filter(stage=number)
        for whose, states in (("gold", [old]), ("annotators' work", map(annotations_of, works))):
            links = (
                link
                for state in states
                for link in state.links.values()
                if layer_of(link, meanings) in later.kind.layers
            )
            if count := sum(link.source not in new.spans or link.target not in new.spans for link in links):
                yield f"{later.kind.heading} in {whose} lose a span, and stay only in its history ({count:,})."


def _contradictions(document: Document, gold: Annotations) -> Iterator[str]:
    whole = documents.Document(document.name, document.text, tuple(gold.spans.values()), tuple(gold.links.values()))
    found = Timeline(whole.links, document.project.meanings()).contradictions()
    for contradiction in found[:_CONTRADICTIONS_SHOWN]:
        cycle = "; ".join(explain(contradiction, whole))
        yield f"These links contradict each other, so their events stay out of questions: {cycle}."
    if len(found) > _CONTRADICTIONS_SHOWN:
        yield f"Further contradictions: {len(found) - _CONTRADICTIONS_SHOWN:,}."
