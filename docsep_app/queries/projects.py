from annotation.stages import Stage
from docsep_app.models import DocumentStatus, Membership, Project, Role, User, is_qualified
from docsep_app.queries.accounts import awaits_invitation
from docsep_app.queries.records import Record
from docsep_app.queries.tallies import Tallies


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
    tallies = Tallies.of(project) if viewer.reviews else None
    statuses = None if tallies is None else {status: tallies.documents(status) for status in DocumentStatus}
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
    memberships, tallies = project.memberships.select_related("user"), Tallies.of(project)
    return [
        Member(
            id=membership.pk,
            user=membership.user_id,
            username=membership.user.username,
            role=Role(membership.role),
            invited=awaits_invitation(membership.user),
            assigned=tallies.of_person(membership.user_id, "live"),
            submitted=tallies.of_person(membership.user_id, "submitted"),
            qualified=[is_qualified(membership, stage) for stage in range(len(project.plan))],
        )
        for membership in memberships.order_by("user__username")
    ]
