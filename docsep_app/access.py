"""Loads an object for a user, or refuses. What a user may not see looks the same as what does not exist."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from docsep_app.models import Dataset, Document, Job, Membership, Project, Role, Run, User, Work

EVERYONE = tuple(Role)
REVIEWERS = (Role.ADJUDICATOR, Role.ADMIN)
ADMINS = (Role.ADMIN,)


def _projects(user: User, roles: tuple[Role, ...]) -> QuerySet[Project]:
    return Project.objects.filter(memberships__user=user, memberships__role__in=roles)


def membership(user: User, project_id: int, roles: tuple[Role, ...] = EVERYONE) -> Membership:
    memberships = Membership.objects.select_related("project", "user")
    return get_object_or_404(memberships, user=user, project_id=project_id, role__in=roles)


def project(user: User, project_id: int, roles: tuple[Role, ...]) -> Project:
    return membership(user, project_id, roles).project


def member(user: User, membership_id: int) -> Membership:
    return get_object_or_404(Membership, pk=membership_id, project__in=_projects(user, ADMINS))


def document(user: User, document_id: int, roles: tuple[Role, ...]) -> Document:
    return get_object_or_404(Document, pk=document_id, project__in=_projects(user, roles))


def is_blind(user: User, document_id: int) -> bool:
    """Whatever their role, people see nothing of others' work on a document until they submit their own."""
    return Work.objects.filter(document_id=document_id, annotator=user, submitted_at=None).exists()


def document_to_review(user: User, document_id: int) -> Document:
    if is_blind(user, document_id):
        raise Http404
    return document(user, document_id, REVIEWERS)


def work(user: User, work_id: int) -> tuple[Work, Membership]:
    """One's own work or, for a reviewer who is not blind, anyone's."""
    found = get_object_or_404(Work.objects.select_related("document"), pk=work_id)
    viewer = membership(user, found.document.project_id)
    if found.annotator_id != user.pk and (not viewer.reviews or is_blind(user, found.document_id)):
        raise Http404
    return found, viewer


def work_to_manage(user: User, work_id: int) -> Work:
    return get_object_or_404(Work, pk=work_id, annotator__isnull=False, document__project__in=_projects(user, ADMINS))


def may_edit(found: Work, viewer: Membership) -> bool:
    return viewer.reviews if found.is_gold else found.annotator_id == viewer.user_id and not found.submitted_at


def may_reopen(found: Work, viewer: Membership) -> bool:
    """Annotators take their work back until adjudication starts. Reviewers send back others' work only, since
    they may have seen everyone's answers by now."""
    if not found.submitted_at:
        return False
    if viewer.reviews:
        return found.annotator_id != viewer.user_id
    return not (found.document.decisions.exists() or found.document.works.filter(annotator=None).exists())


def dataset(user: User, dataset_id: int) -> Dataset:
    return get_object_or_404(Dataset, pk=dataset_id, project__in=_projects(user, ADMINS))


def run(user: User, run_id: int) -> Run:
    return get_object_or_404(Run, pk=run_id, dataset__project__in=_projects(user, ADMINS))


def job(user: User, job_id: int) -> Job:
    return get_object_or_404(Job, pk=job_id, project__in=_projects(user, ADMINS))
