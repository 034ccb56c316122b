"""Loads an object for a user, or refuses. What a user may not see looks the same as what does not exist."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework.exceptions import PermissionDenied

from docsep_app.models import (
    AdminAction,
    ApiToken,
    CheckedQuestion,
    Checking,
    Dataset,
    Document,
    Job,
    JoinLink,
    KnowledgeBase,
    Membership,
    Project,
    Purpose,
    Role,
    Run,
    StagedDocument,
    Upload,
    User,
    Work,
)
from docsep_app.queries.accounts import sees_jobs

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


def join_link(user: User, link_id: int) -> JoinLink:
    return get_object_or_404(JoinLink, pk=link_id, project__in=_projects(user, ADMINS))


def blind_documents(user_id: int) -> QuerySet:
    """Whatever their role, people see nothing of others' work on a document until they submit their own."""
    return Work.objects.open().filter(annotator_id=user_id).values("document")


def is_blind(user: User, document_id: int) -> bool:
    return blind_documents(user.pk).filter(document_id=document_id).exists()


def document_to_review(user: User, document_id: int) -> Document:
    if is_blind(user, document_id):
        raise Http404
    return document(user, document_id, REVIEWERS)


def is_in_reach(own: Work) -> bool:
    """Later stages' work holds gold. So it is put away while an earlier stage is open again, or its document serves
    for qualification."""
    stored = own.document
    return own.purpose == stored.purpose and own.stage <= stored.settled and stored.qualifies_for in (None, own.stage)


def work(user: User, work_id: int) -> tuple[Work, Membership]:
    """One's own work or, for a reviewer who is not blind, anyone's."""
    found = get_object_or_404(Work.objects.select_related("document"), pk=work_id)
    viewer = membership(user, found.document.project_id)
    is_own = found.annotator_id == user.pk and is_in_reach(found)
    if not (is_own or (viewer.reviews and not is_blind(user, found.document_id))):
        raise Http404
    return found, viewer


def own_work(user: User, work_id: int) -> tuple[Work, Membership]:
    found, viewer = work(user, work_id)
    if found.annotator_id != user.pk:
        raise PermissionDenied("Only its annotator can do this.")
    return found, viewer


def graded_work(user: User, work_id: int) -> tuple[Work, Membership]:
    """Annotators see how they differ from gold only in practice, and only once they have submitted."""
    found, viewer = work(user, work_id)
    if not may_compare(found, viewer):
        raise Http404
    return found, viewer


def work_to_manage(user: User, work_id: int) -> Work:
    return get_object_or_404(Work.objects.real(), pk=work_id, document__project__in=_projects(user, ADMINS))


def may_compare(found: Work, viewer: Membership) -> bool:
    if not found.submitted_at or found.stage >= found.document.settled:
        return False
    return found.purpose == Purpose.PRACTICE or (viewer.reviews and not is_blind(viewer.user, found.document_id))


def may_reopen(found: Work, viewer: Membership) -> bool:
    """Annotators take their work back until adjudication starts. Reviewers cannot, since they may have seen
    everyone's answers by now."""
    if not found.submitted_at or found.annotator_id != viewer.user_id or found.purpose == Purpose.TEST:
        return False
    if found.purpose == Purpose.PRACTICE:
        return True
    stored = found.document
    return not (viewer.reviews or found.stage < stored.reached or stored.decisions.filter(stage=found.stage).exists())


def may_send_back(found: Work, viewer: Membership) -> bool:
    is_current = found.purpose == Purpose.REAL and found.stage == found.document.settled
    return viewer.reviews and found.annotator_id != viewer.user_id and bool(found.submitted_at) and is_current


def checking(user: User, checking_id: int, roles: tuple[Role, ...]) -> Checking:
    return get_object_or_404(Checking, pk=checking_id, dataset__project__in=_projects(user, roles))


def checking_to_answer(user: User, checking_id: int) -> Checking:
    return get_object_or_404(Checking, pk=checking_id, checkers=user, dataset__project__in=_projects(user, EVERYONE))


def is_still_checking(user: User, found: Checking) -> bool:
    return found.checkers.contains(user) and found.questions.exclude(answers__checker=user).exists()


def checking_to_review(user: User, checking_id: int) -> Checking:
    found = checking(user, checking_id, REVIEWERS)
    if is_still_checking(user, found):
        raise Http404
    return found


def question_to_settle(user: User, question_id: int) -> CheckedQuestion:
    found = get_object_or_404(CheckedQuestion, pk=question_id)
    checking_to_review(user, found.checking_id)
    document_to_review(user, found.document_id)
    return found


def upload(user: User, upload_id: int) -> Upload:
    return get_object_or_404(Upload, pk=upload_id, project__in=_projects(user, ADMINS))


def staged_document(user: User, staged_id: int) -> StagedDocument:
    return get_object_or_404(StagedDocument, pk=staged_id, upload__project__in=_projects(user, ADMINS))


def export(user: User, job_id: int) -> Job:
    """Only one's own: another admin's may hold a document that one is annotating."""
    return get_object_or_404(Job, pk=job_id, kind=Job.Kind.EXPORT, created_by=user, project__in=_projects(user, ADMINS))


def dataset(user: User, dataset_id: int) -> Dataset:
    return get_object_or_404(Dataset, pk=dataset_id, project__in=_projects(user, ADMINS))


def dataset_in(project: Project, dataset_id: int) -> Dataset:
    return get_object_or_404(project.datasets, pk=dataset_id)


def knowledge_base(user: User, knowledge_id: int) -> KnowledgeBase:
    return get_object_or_404(KnowledgeBase, pk=knowledge_id, deleted=False, project__in=_projects(user, ADMINS))


def run(user: User, run_id: int) -> Run:
    return get_object_or_404(Run, pk=run_id, dataset__project__in=_projects(user, ADMINS))


def job(user: User, job_id: int) -> Job:
    return get_object_or_404(Job, pk=job_id, project__in=_projects(user, ADMINS))


def forecast(user: User, job_id: int) -> Job:
    return get_object_or_404(Job, pk=job_id, kind=Job.Kind.FORECAST, project__in=_projects(user, ADMINS))


def prediction(user: User, job_id: int) -> tuple[Job, Document]:
    found = get_object_or_404(Job, pk=job_id, kind=Job.Kind.PREDICT, project__in=_projects(user, ADMINS))
    return found, document_to_review(user, found.request["document"])


def jobs(user: User) -> QuerySet[Job]:
    """Who may see jobs may also see the workers."""
    if not sees_jobs(user):
        raise Http404
    return Job.objects.filter(project__in=_projects(user, ADMINS))


def token(user: User, token_id: int) -> ApiToken:
    return get_object_or_404(user.tokens, pk=token_id)


def _require_server_admin(user: User) -> None:
    if not user.is_superuser:
        raise Http404


def accounts(user: User) -> QuerySet[User]:
    _require_server_admin(user)
    return User.objects.all()


def account(user: User, account_id: int) -> User:
    return get_object_or_404(accounts(user), pk=account_id)


def server_actions(user: User) -> QuerySet[AdminAction]:
    """A project's own are for its admins."""
    _require_server_admin(user)
    return AdminAction.objects.filter(project=None)
