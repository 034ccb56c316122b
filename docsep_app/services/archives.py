"""Restores a project's archive into an empty project. `people` says who each of its names is on this server."""

from collections.abc import Mapping
from dataclasses import replace

from django.db import IntegrityError, transaction

from annotation.adjudication.merging import Merged, Source
from annotation.edits import Annotations, apply_changes, changes_between
from annotation.errors import InputError
from annotation.formats.sources import check_text
from annotation.stages import AS_IN_THE_PAPER, SINGLE
from annotation.text import text_digest
from docsep_app.archive_format import ArchivedDocument, ArchivedProject, ArchivedWork
from docsep_app.models import Attempt, Decision, Document, Edit, Project, StartingPoint, User, Work
from docsep_app.queries.adjudication import CHOICE, MERGED
from docsep_app.queries.work import ANNOTATIONS, CHANGES
from docsep_app.services.stages import lock_project
from docsep_app.services.tallies import recount
from docsep_app.services.work import store

People = Mapping[str, User]


def check_project(archived: ArchivedProject) -> None:
    sound = all(a.person in archived.people and a.stage < len(archived.stages) for a in archived.attempts)
    if not sound or tuple(stage.kind for stage in archived.stages) not in (SINGLE, AS_IN_THE_PAPER):
        raise InputError("The archive is damaged: its stages, people and tests do not fit together.")


def check_document(document: ArchivedDocument, project: ArchivedProject) -> None:
    """Replays every edit, which checks each against the text, and must arrive at what the archive says."""
    state, stages = document.state, len(project.stages)
    check_text(state.text)
    names = {work.person for work in document.works} | {decision.person for decision in document.decisions}
    names |= {edit.person for work in document.works for edit in work.edits}
    attempts = {None, *(attempt.id for attempt in project.attempts)}
    has_gold = any(work.person is None for work in document.works)
    if not (
        names <= {None, *project.people}
        and state.settled <= state.reached <= stages * has_gold
        and all(work.state.stage < stages and work.attempt in attempts for work in document.works)
        and all(stage in range(stages) for stage in (*document.settlements, state.qualifies_for or 0))
    ):
        raise InputError("Its stages, people and work do not fit together.")
    if start := document.starting_point:
        apply_changes(Annotations(), changes_between(Annotations(), start, state.text), state.text)
    for work in document.works:
        replayed = Annotations()
        for edit in work.edits:
            replayed = apply_changes(replayed, edit.changes, state.text)
        if replayed != Annotations.of(work.spans, work.links):
            raise InputError(f"The history of {work.person or 'gold'} does not lead to its annotations.")


def restore_project(project: Project, archived: ArchivedProject, people: People) -> dict[int, int]:
    """Returns the new id of each attempt. The project keeps its own name."""
    if project.documents.exists():
        raise InputError("A project's archive needs an empty project. Make a new one, and upload it there.")
    if len(set(people.values())) < len(people):
        raise InputError("Two people of the archive cannot be the same person here.")
    project.schema, project.guidelines = archived.types.model_dump(mode="json"), archived.guidelines
    project.stages = [stage.model_dump(mode="json") for stage in archived.stages]
    project.description, project.is_sample = project.description or archived.description, archived.is_sample
    project.save()
    project.attempts.all().delete()
    ids = {}
    for attempt in archived.attempts:
        fields = attempt.model_dump(exclude={"id", "person"})
        ids[attempt.id] = project.attempts.create(user=people[attempt.person], **fields).pk
        Attempt.objects.filter(pk=ids[attempt.id]).update(created_at=attempt.created_at)
    return ids


def restore_document(project: Project, archived: ArchivedDocument, people: People, attempts: Mapping[int, int]) -> None:
    text = archived.state.text
    try:
        with transaction.atomic():
            project = lock_project(project.pk)
            document = project.documents.create(
                words=len(text.split()), digest=text_digest(text), **dict(archived.state)
            )
            if archived.starting_point:
                content = ANNOTATIONS.dump_python(archived.starting_point, mode="json", exclude_defaults=True)
                StartingPoint.objects.create(document=document, annotations=content)
            for work in archived.works:
                _restore_work(document, work, people, attempts)
            _restore_adjudication(document, archived, people)
            recount(project, document.pk)
    except IntegrityError as error:
        raise InputError(
            "The project already has a document of this name, or the archive repeats a part of it."
        ) from error


def _restore_work(document: Document, archived: ArchivedWork, people: People, attempts: Mapping[int, int]) -> None:
    work = document.works.create(
        annotator=people.get(archived.person or ""),
        attempt_id=attempts.get(archived.attempt or -1),
        revision=len(archived.edits),
        **dict(archived.state),
    )
    store(work, Annotations(), Annotations.of(archived.spans, archived.links))
    edits = Edit.objects.bulk_create(
        Edit(
            work=work,
            key=edit.key,
            revision=revision,
            author=people.get(edit.person or ""),
            origin=edit.origin,
            changes=CHANGES.dump_python(edit.changes, mode="json", exclude_defaults=True),
        )
        for revision, edit in enumerate(archived.edits, start=1)
    )
    # Django stamps new rows with the present, whatever they were given.
    Work.objects.filter(pk=work.pk).update(created_at=archived.state.created_at)
    for row, edit in zip(edits, archived.edits, strict=True):
        row.created_at = edit.created_at
    Edit.objects.bulk_update(edits, ["created_at"])


def _restore_adjudication(document: Document, archived: ArchivedDocument, people: People) -> None:
    rows = Decision.objects.bulk_create(
        Decision(
            document=document,
            stage=d.stage,
            item=d.item,
            choice=CHOICE.dump_python(d.choice, mode="json"),
            author=people[d.person],
        )
        for d in archived.decisions
    )
    for row, decision in zip(rows, archived.decisions, strict=True):
        row.decided_at = decision.decided_at
    Decision.objects.bulk_update(rows, ["decided_at"])

    def renamed(sources: dict[str, Source]) -> dict[str, Source]:
        return {
            key: replace(
                source,
                annotators=[str(people.get(n, n)) for n in source.annotators],
                by=str(people.get(source.by, source.by)),
            )
            for key, source in sources.items()
        }

    for stage, merged in archived.settlements.items():
        here = Merged(merged.annotations, renamed(merged.span_sources), renamed(merged.link_sources))
        document.settlements.create(stage=stage, merged=MERGED.dump_python(here, mode="json", exclude_defaults=True))
