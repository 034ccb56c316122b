from collections.abc import Iterable

from django.db.models import QuerySet

from annotation.stages import Layer, StageKind
from annotation.suggestions import PREFIX, Suggestions, links_to_offer, spans_to_offer
from docsep_app.models import Job, Membership, Offer, Project, Purpose, StoredLink, StoredSpan, Suggester, Work
from docsep_app.queries.jobs import JobState, served_queues, state_of
from docsep_app.queries.records import Record
from docsep_app.queries.work import annotations_of, may_have_suggestions
from modeling.evaluation.matches import Match


class TrainedSuggester(Record):
    job: JobState
    documents: int
    held_out: int
    scores: dict[str, Match]
    notes: list[str]


class LayerModels(Record):
    layer: Layer
    gold_documents: int
    in_use: TrainedSuggester | None
    newer: JobState | None  # a training that has not finished


class Offered(Suggestions):
    is_on: bool
    is_due: bool  # none were made yet, or a newer model has been trained since
    job: JobState | None
    rejected: list[str]


class SuggestionUse(Record):
    stage: StageKind
    documents: list[str]
    accepted: int


def gold_for(project: Project, layer: Layer) -> QuerySet[Work]:
    """Of the documents on which this layer is settled."""
    stage = next(number for number, stage in enumerate(project.plan) if layer in stage.kind.layers)
    return Work.objects.filter(document__project=project, document__settled__gt=stage, annotator=None)


def in_use(project: Project, layers: Iterable[Layer]) -> list[Suggester]:
    finished = project.suggesters.filter(job__status=Job.Status.FINISHED).select_related("job").defer("job__result")
    return list(filter(None, (finished.filter(layer=layer).order_by("job__ended_at").last() for layer in layers)))


def layer_models(project: Project) -> list[LayerModels]:
    served, rows = served_queues(), []
    for layer in Layer:
        current = next(iter(in_use(project, [layer])), None)
        latest = project.suggesters.filter(layer=layer).select_related("job").order_by("pk").last()
        rows.append(
            LayerModels(
                layer=layer,
                gold_documents=gold_for(project, layer).count(),
                in_use=_trained(current.job, served) if current else None,
                newer=state_of(latest.job, served) if latest and latest.job.status != Job.Status.FINISHED else None,
            )
        )
    return rows


def _trained(job: Job, served: set[str]) -> TrainedSuggester:
    record = job.result or {}
    return TrainedSuggester.model_validate(record | {"job": state_of(job, served), "documents": len(record["texts"])})


def models_for(work: Work, viewer: Membership) -> list[Suggester]:
    return (
        in_use(viewer.project, viewer.project.plan[work.stage].kind.layers)
        if may_have_suggestions(work, viewer)
        else []
    )


def offered(work: Work, viewer: Membership) -> Offered:
    """Only those that fit the work as it is now."""
    models = models_for(work, viewer)
    offer = Offer.objects.filter(work=work).select_related("job").first() if models else None
    if offer is None:
        return Offered(is_on=bool(models), is_due=bool(models), job=None, rejected=[])
    found, own = Suggestions.model_validate(offer.job.result or {}), annotations_of(work)
    return Offered(
        is_on=True,
        is_due=offer.job.ended_at is not None and offer.job.request["models"] != [model.pk for model in models],
        job=state_of(offer.job, served_queues()),
        rejected=offer.rejected,
        spans=spans_to_offer(found.spans, own, len(work.text)),
        links=links_to_offer(found.links, own, viewer.project.meanings()),
        withheld=found.withheld,
    )


def use_of_suggestions(project: Project, works: QuerySet[Work]) -> list[SuggestionUse]:
    uses = []
    for number, stage in enumerate(project.plan):
        helped = works.filter(stage=number, had_suggestions=True, purpose=Purpose.REAL)
        if names := sorted(set(helped.values_list("document__name", flat=True))):
            marked = (
                table.objects.filter(work__in=helped, key__startswith=PREFIX) for table in (StoredSpan, StoredLink)
            )
            uses.append(SuggestionUse(stage=stage.kind, documents=names, accepted=sum(rows.count() for rows in marked)))
    return uses
