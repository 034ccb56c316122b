from django.db.models import Count, Q

from docsep_app.models import Membership, Project, Role, User, Work
from docsep_app.queries.accounts import awaits_invitation
from docsep_app.queries.documents import Stage, with_stage
from docsep_app.queries.records import Record


class ProjectSummary(Record):
    id: int
    name: str
    description: str
    is_sample: bool
    role: Role
    my_open: int
    my_submitted: int
    stages: dict[Stage, int] | None  # for reviewers


class Member(Record):
    id: int
    user: int
    username: str
    role: Role
    invited: bool
    assigned: int
    submitted: int


def summary(viewer: Membership) -> ProjectSummary:
    project = viewer.project
    mine = Work.objects.filter(document__project=project, annotator_id=viewer.user_id).aggregate(
        open=Count("pk", filter=Q(submitted_at=None)), submitted=Count("submitted_at")
    )
    stages = None
    if viewer.reviews:
        counted = with_stage(project.documents.all()).values_list("stage").annotate(Count("pk"))
        stages = dict.fromkeys(Stage, 0) | dict(counted)
    return ProjectSummary(
        id=project.pk,
        name=project.name,
        description=project.description,
        is_sample=project.is_sample,
        role=Role(viewer.role),
        my_open=mine["open"],
        my_submitted=mine["submitted"],
        stages=stages,
    )


def summaries(user: User) -> list[ProjectSummary]:
    return [summary(viewer) for viewer in user.memberships.select_related("project").order_by("-project_id")]


def members(project: Project) -> list[Member]:
    here = Q(user__works__document__project=project)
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
        )
        for membership in memberships.order_by("user__username")
    ]
