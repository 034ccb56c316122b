"""The gold that datasets are built from, and how it stands to the datasets that there are."""

from collections.abc import Iterator

from django.db.models import QuerySet

from annotation import documents
from annotation.agreement.rows import Row
from annotation.errors import InputError
from annotation.meanings import MeaningTable
from annotation.questions.records import AgreementRow, Background, Credits
from docsep_app.models import Checking, Dataset, Job, Membership, Project, StartingPoint, Work
from docsep_app.queries.agreement import report_on
from docsep_app.queries.records import Record
from docsep_app.queries.suggestions import SuggestionUse, use_of_suggestions
from docsep_app.queries.work import as_document

GoldState = dict[str, list[int]]  # by document name: the gold's id and revision

_NAMES_LISTED = 50
_ROW_NAMES = {
    Row.EVENTS: "Events",
    Row.TIMES: "Times",
    Row.TEMPORAL: "Temporal links between events",
    Row.ANCHORS: "Temporal links with times",
    Row.CAUSAL: "Causal links",
}


class GoldChanges(Record):
    added: list[str]
    removed: list[str]  # deleted, or reopened
    edited: list[str]
    meanings: list[str]  # labels that mean something else now


def finished_gold(project: Project) -> QuerySet[Work]:
    return Work.objects.filter(document__project=project, document__settled=len(project.plan), annotator=None)


def gold_state(project: Project) -> GoldState:
    return {name: state for name, *state in finished_gold(project).values_list("document__name", "pk", "revision")}


def require_gold(project: Project) -> None:
    if not finished_gold(project).exists():
        raise InputError(
            "No document has gold for every stage yet. Adjudicate some documents, or upload annotated files."
        )


def read_gold(project: Project, state: GoldState) -> Iterator[documents.Document]:
    """One at a time. `state` is brought up to what was really read."""
    for name, (pk, _) in list(state.items()):
        if work := finished_gold(project).select_related("document").filter(pk=pk).first():
            yield as_document(work)
            state[name] = [pk, work.revision]
        else:
            del state[name]


def changes_since(dataset: Dataset) -> GoldChanges | None:
    if dataset.gold_read is None or not dataset.job.result:
        return None
    then, now = dataset.gold_read, gold_state(dataset.project)
    old, new = MeaningTable(dataset.job.result["meanings"]), dataset.project.meanings()
    changes = GoldChanges(
        added=sorted(now.keys() - then.keys()),
        removed=sorted(then.keys() - now.keys()),
        edited=sorted(name for name in now.keys() & then.keys() if now[name] != then[name]),
        meanings=sorted(label for label in old.labels | new.labels if old[label] != new[label]),
    )
    return changes if any(dict(changes).values()) else None


def lineage(project: Project) -> list[Dataset]:
    """The datasets whose splits a new one keeps: the latest, back to the last that drew its own."""
    from_checks = Checking.objects.filter(outcome__isnull=False).values("outcome")
    built = project.datasets.filter(job__status=Job.Status.FINISHED).exclude(pk__in=from_checks)
    found = []
    for dataset in built.select_related("job").defer("gold_read", "job__result").order_by("-job__ended_at"):
        found.append(dataset)
        if not dataset.keeps_splits:
            break
    return found


def background_of(dataset: Dataset) -> Background:
    project, gold = dataset.project, finished_gold(dataset.project)
    names = set(gold.values_list("document__name", flat=True))
    merged = gold.filter(document__settlements__isnull=False).values("document").distinct()
    works = Work.objects.live().submitted().filter(document__in=merged)
    people = works.values("annotator").distinct().count()
    facts = {
        f"Source documents whose gold was merged in DocSEP from the work of {people:,} accounts": merged.count(),
        "Source documents whose gold was imported": len(names) - merged.count(),
        "Source documents on which everyone began from the same annotations, which raises agreement": (
            StartingPoint.objects.filter(document__in=merged).count()
        ),
    }
    overall = report_on(Membership(project=project, user_id=dataset.job.created_by_id), names).overall
    measures = {name: getattr(overall, row) for row, name in _ROW_NAMES.items()}
    return Background(
        credits=Credits.model_validate(dataset.credits),
        labelling=[f"{fact}: {count:,}." for fact, count in facts.items() if count]
        + [_describe_use(use) for use in use_of_suggestions(project, works)],
        agreement=[
            AgreementRow(name=n, kappa=m.kappa, units=m.units, unit=m.unit) for n, m in measures.items() if m.units
        ],
    )


def _describe_use(use: SuggestionUse) -> str:
    unlisted = len(use.documents) - _NAMES_LISTED
    return (
        f"At the stage “{use.stage.heading}”, annotators were shown a model's suggestions, which raises agreement. "
        f"Suggestions accepted: {use.accepted:,}. Source documents with suggestions: {len(use.documents):,} "
        f"({', '.join(use.documents[:_NAMES_LISTED])}{f' and {unlisted:,} more' * (unlisted > 0)})."
    )
