from django.db.models import F

from docsep_app.archive_format import (
    FORMAT_VERSION,
    ArchivedAttempt,
    ArchivedDecision,
    ArchivedDocument,
    ArchivedEdit,
    ArchivedProject,
    ArchivedWork,
)
from docsep_app.models import Decision, Document, Edit, Project, Work
from docsep_app.queries.work import annotations_of, starting_point_of


def archived_project(project: Project, documents: int) -> ArchivedProject:
    involved = (
        Work.objects.filter(document__project=project).values_list("annotator__username", flat=True),
        Edit.objects.filter(work__document__project=project).values_list("author__username", flat=True),
        Decision.objects.filter(document__project=project).values_list("author__username", flat=True),
        project.attempts.values_list("user__username", flat=True),
    )
    people = dict.fromkeys(name for names in involved for name in names.distinct() if name)
    attempts = project.attempts.annotate(person=F("user__username")).order_by("pk")
    return ArchivedProject(
        format_version=FORMAT_VERSION,
        name=project.name,
        description=project.description,
        is_sample=project.is_sample,
        guidelines=project.guidelines,
        types=project.schema,
        stages=project.plan,
        people=dict(sorted((people | dict(project.memberships.values_list("user__username", "role"))).items())),
        attempts=[ArchivedAttempt.model_validate(attempt) for attempt in attempts],
        documents=documents,
    )


def archived_document(document: Document) -> ArchivedDocument:
    decisions = document.decisions.annotate(person=F("author__username")).order_by("stage", "item")
    return ArchivedDocument(
        state=document,
        starting_point=starting_point_of(document),
        works=[_archived_work(work) for work in document.works.order_by("pk")],
        decisions=[ArchivedDecision.model_validate(decision) for decision in decisions],
        settlements=dict(document.settlements.order_by("stage").values_list("stage", "merged")),
    )


def _archived_work(work: Work) -> ArchivedWork:
    state = annotations_of(work)
    edits = work.edits.filter(revision__lte=work.revision).annotate(person=F("author__username")).order_by("revision")
    return ArchivedWork(
        person=work.annotator.username if work.annotator else None,
        attempt=work.attempt_id,
        state=work,
        spans=list(state.spans.values()),
        links=list(state.links.values()),
        edits=[ArchivedEdit.model_validate(edit) for edit in edits],
    )
