"""Who annotates what. Every function locks the project first, so no document gets more people than its stage asks."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db import transaction

from annotation.errors import InputError
from docsep_app.models import Document, Membership, Project, Work, is_qualified
from docsep_app.queries.assignments import open_to, open_work_of, with_vacancy, without_history
from docsep_app.queries.tallies import Tallies
from docsep_app.services.stages import bring_up_to_date, give_starting_point, lock_project
from docsep_app.services.tallies import recount
from docsep_app.services.work import lock


@transaction.atomic
def assign(project: Project, document_ids: Sequence[int], user_ids: Sequence[int]) -> int:
    """Fills the free places at each document's current stage, taking the least busy first. Returns how many."""
    project = lock_project(project.pk)
    people = list(project.memberships.filter(user_id__in=user_ids).order_by("pk"))
    if len(people) < len(set(user_ids)):
        raise InputError("Someone you chose is not in this project. Add them on the People page first.")
    if project.documents.filter(pk__in=document_ids).count() < len(set(document_ids)):
        raise InputError("A document you chose is no longer in this project. Reload the page.")

    documents = with_vacancy(project).filter(pk__in=document_ids)
    eligible: dict[int, list[int]] = defaultdict(list)
    for member in people:
        stages = [stage for stage in range(len(project.plan)) if is_qualified(member, stage)]
        for document in (
            without_history(documents, member.user_id).filter(settled__in=stages).values_list("pk", flat=True)
        ):
            eligible[document].append(member.user_id)
    tallies = Tallies.of(project)
    load = Counter({member.user_id: tallies.of_person(member.user_id, "live") for member in people})
    added = 0
    for document in documents.order_by("name"):
        free = sorted(eligible[document.pk], key=load.__getitem__)[: document.vacancies]
        if not free:
            raise InputError(
                f"None of those people can take {document.title}: they have had it already, or have not qualified "
                f"for the stage “{project.plan[document.settled].kind.heading}”. Choose more people."
            )
        load.update(free)
        added += len(_hand_out(project, document, free))
    recount(project, *document_ids)
    return added


@transaction.atomic
def take_next(member: Membership) -> Work:
    """Work that is already waiting comes first, so asking twice takes one document."""
    member.project = lock_project(member.project_id)
    if waiting := open_work_of(member).first():
        return waiting
    # Documents that are further along come first, so that gold appears early.
    document = open_to(member).order_by("-settled", "vacancies", "pk").first()
    if document is None:
        raise InputError("There is no document for you to take just now.")
    return _hand_to(member.project, document, member.user_id)


@transaction.atomic
def reassign(work: Work, user_id: int) -> Work:
    """The first person's work is kept but not used. The second starts afresh, or goes on with their own."""
    project = lock_project(work.document.project_id)
    work, document = lock(work), project.documents.get(pk=work.document_id)
    if work.submitted_at or work.stage != document.settled:
        raise InputError("Only unsubmitted work at the document's current stage can be reassigned. Send it back first.")
    member = project.memberships.filter(user_id=user_id).first()
    if member is None or not is_qualified(member, work.stage):
        raise InputError("Choose someone who is in this project and has qualified for this stage.")
    Work.objects.filter(pk=work.pk, withdrawn="").update(withdrawn=Work.Withdrawn.REASSIGNED)
    recount(project, document.pk)
    vacant = with_vacancy(project).filter(pk=document.pk)
    if not vacant.exists():
        raise InputError("This document already has all the annotators that its stage asks for.")
    theirs = document.works.real().filter(annotator_id=user_id, stage=work.stage)
    if theirs.exclude(withdrawn="").update(withdrawn=""):
        bring_up_to_date([theirs.get()], project)
        recount(project, document.pk)
        return theirs.get()
    if not without_history(vacant, user_id).exists():
        raise InputError(f"{member.user} already has this document, or has seen its gold.")
    return _hand_to(project, document, user_id)


@transaction.atomic
def unassign(work: Work) -> None:
    """Work that was started is kept, but not used."""
    project, work = lock_project(work.document.project_id), lock(work)
    if work.submitted_at:
        raise InputError(f"{work.annotator} has submitted this work. Send it back first.")
    if work.is_started or work.withdrawn:
        Work.objects.filter(pk=work.pk, withdrawn="").update(withdrawn=Work.Withdrawn.RELEASED)
    else:
        work.delete()
    recount(project, work.document_id)


def _hand_to(project: Project, document: Document, user_id: int) -> Work:
    (work,) = _hand_out(project, document, [user_id])
    recount(project, document.pk)
    return work


def _hand_out(project: Project, document: Document, user_ids: Sequence[int]) -> list[Work]:
    works = [Work.objects.create(document=document, annotator_id=user, stage=document.settled) for user in user_ids]
    bring_up_to_date(works, project)
    give_starting_point(works, project)
    return works
