from django.db.models import Count, Q

from annotation.stages import Stage
from docsep_app.models import Membership, Project, Purpose, Role, User, is_qualified
from docsep_app.queries.accounts import awaits_invitation
from docsep_app.queries.documents import DocumentStatus, with_status
from docsep_app.queries.records import Record


class ProjectSummary(Record):
    id: int
    name: str
    description: str
    is_sample: bool
    role: Role
    stages: list[Stage]
    statuses: dict[DocumentStatus, int] | None  # for reviewers


class Member(Record):
    id: int
    user: int
    username: str
    role: Role
    invited: bool
    assigned: int
    submitted: int
    qualified: list[bool]  # by stage


def summary(viewer: Membership) -> ProjectSummary:
    project = viewer.project
    statuses = None
    if viewer.reviews:
        counted = with_status(project).values_list("status").annotate(Count("pk"))
        statuses = dict.fromkeys(DocumentStatus, 0) | dict(counted)
    return ProjectSummary(
        id=project.pk,
        name=project.name,
        description=project.description,
        is_sample=project.is_sample,
        role=Role(viewer.role),
        stages=project.plan,
        statuses=statuses,
    )


def summaries(user: User) -> list[ProjectSummary]:
    return [summary(viewer) for viewer in user.memberships.select_related("project").order_by("-project_id")]


def members(project: Project) -> list[Member]:
    here = Q(user__works__document__project=project, user__works__purpose=Purpose.REAL, user__works__withdrawn="")
    memberships = project.memberships.select_related("user").annotate(
        assigned=Count("user__works", filter=here), submitted=Count("user__works__submitted_at", filter=here)
    )
    return [
        Member(
            id=membership.pk,
            user=membership.user_id,
            username=membership.user.username,
            role=Role(membership.role),
            invited=awaits_invitation(membership.user),
            assigned=membership.assigned,
            submitted=membership.submitted,
            qualified=[is_qualified(membership, stage) for stage in range(len(project.plan))],
        )
        for membership in memberships.order_by("user__username")
    ]
