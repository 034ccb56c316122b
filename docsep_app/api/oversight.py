from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.accounts import in_person
from docsep_app.api.plumbing import Body, Paging, endpoint, signed_in
from docsep_app.api.tokens import Secret
from docsep_app.models import AdminAction
from docsep_app.queries.accounts import ListedAccount, listed_accounts
from docsep_app.queries.oversight import LoggedAction, logged_actions
from docsep_app.queries.records import Page, WholeList
from docsep_app.services import accounts


class AccountChange(Body):
    is_active: bool
    may_create_projects: bool


class AccountList(WholeList):
    results: list[ListedAccount]


class ActionPage(Page):
    results: list[LoggedAction]


def _page(actions: QuerySet[AdminAction], paging: Paging) -> ActionPage:
    return ActionPage(results=logged_actions(actions, paging.rows), **paging.sizes(actions.count()))


class AccountsView(APIView):
    @endpoint("list_accounts")
    def get(self, request: Request) -> AccountList:
        return AccountList(results=listed_accounts(access.accounts(signed_in(request))))


class AccountView(APIView):
    @endpoint("change_account")
    def put(self, request: Request, id: int, body: AccountChange) -> None:
        admin = in_person(request)
        accounts.change_account(access.account(admin, id), admin, **dict(body))


class ResetView(APIView):
    @endpoint("reset_password")
    def post(self, request: Request, id: int) -> Secret:
        admin = in_person(request)
        return Secret(token=accounts.reset_anothers_password(access.account(admin, id), admin))


class ServerLogView(APIView):
    @endpoint("list_server_actions")
    def get(self, request: Request, query: Paging) -> ActionPage:
        return _page(access.server_actions(signed_in(request)), query)


class ProjectLogView(APIView):
    @endpoint("list_project_actions")
    def get(self, request: Request, id: int, query: Paging) -> ActionPage:
        return _page(access.project(signed_in(request), id, access.ADMINS).actions.all(), query)
