from pydantic import Field
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import Body, endpoint, signed_in
from docsep_app.models import Role
from docsep_app.project_templates import Template
from docsep_app.queries import projects as queries
from docsep_app.queries.projects import Member, ProjectSummary
from docsep_app.queries.records import Record, WholeList
from docsep_app.services import accounts, projects


class NewProject(Body, str_strip_whitespace=True):
    name: str = Field(min_length=1, max_length=200)
    description: str = Field("", max_length=2000)
    template: Template = Template.GENERAL
    in_stages: bool = False


class NewMember(Body):
    username: str = Field(min_length=1, max_length=150)
    role: Role
    # Explicit, so that a name which happens to be taken never lets a stranger in.
    existing: bool = False


class RoleChange(Body):
    role: Role


class GuidelinesChange(Body):
    before: str
    after: str = Field(max_length=200_000)


class Guidelines(Record):
    markdown: str


class ProjectList(WholeList):
    results: list[ProjectSummary]


class MemberList(WholeList):
    results: list[Member]


class Invitation(Record):
    token: str | None


class ProjectsView(APIView):
    @endpoint("list_projects")
    def get(self, request: Request) -> ProjectList:
        return ProjectList(results=queries.summaries(signed_in(request)))

    @endpoint("create_project", status=201)
    def post(self, request: Request, body: NewProject) -> ProjectSummary:
        if not signed_in(request).is_staff:
            raise PermissionDenied("Only an admin of this server can create projects.")
        return queries.summary(projects.create_project(signed_in(request), **dict(body)))


class ProjectView(APIView):
    @endpoint("get_project")
    def get(self, request: Request, id: int) -> ProjectSummary:
        return queries.summary(access.membership(signed_in(request), id))


class GuidelinesView(APIView):
    @endpoint("get_guidelines")
    def get(self, request: Request, id: int) -> Guidelines:
        return Guidelines(markdown=access.project(signed_in(request), id, access.EVERYONE).guidelines)

    @endpoint("change_guidelines")
    def put(self, request: Request, id: int, body: GuidelinesChange) -> None:
        projects.change_guidelines(access.project(signed_in(request), id, access.ADMINS), body.before, body.after)


class MembersView(APIView):
    @endpoint("list_members")
    def get(self, request: Request, id: int) -> MemberList:
        return MemberList(results=queries.members(access.project(signed_in(request), id, access.ADMINS)))

    @endpoint("add_member", status=201)
    def post(self, request: Request, id: int, body: NewMember) -> Invitation:
        project = access.project(signed_in(request), id, access.ADMINS)
        if body.existing:
            projects.add_existing_person(project, body.username, body.role)
            return Invitation(token=None)
        return Invitation(token=projects.invite_person(project, signed_in(request), body.username, body.role))


class MemberView(APIView):
    @endpoint("change_role")
    def put(self, request: Request, id: int, body: RoleChange) -> None:
        projects.change_role(access.member(signed_in(request), id), body.role)

    @endpoint("remove_member")
    def delete(self, request: Request, id: int) -> None:
        projects.remove_person(access.member(signed_in(request), id))


class InvitationView(APIView):
    @endpoint("renew_invitation")
    def post(self, request: Request, id: int) -> Invitation:
        admin = signed_in(request)
        return Invitation(token=accounts.new_invitation(access.member(admin, id).user, admin))
