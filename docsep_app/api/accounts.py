from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth import login, logout
from pydantic import Field
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.errors import InputError
from docsep_app.api.plumbing import Body, SessionCookieAuthentication, endpoint, signed_in
from docsep_app.models import User
from docsep_app.queries.accounts import Account, account, has_admin
from docsep_app.services import accounts


class Credentials(Body):
    username: str = Field(max_length=150)
    password: str = Field(max_length=1000)


class FirstAdmin(Credentials):
    token: str = Field(max_length=200)


class Acceptance(Body):
    token: str = Field(max_length=200)
    password: str = Field(max_length=1000)


class Entrance(APIView):
    """Open to people who are not signed in, but not to forms on other sites."""

    permission_classes = [AllowAny]

    def check_permissions(self, request: Request) -> None:
        SessionCookieAuthentication().enforce_csrf(request)


def sign_in(request: Request, user: User) -> Account:
    login(request._request, user, backend=settings.AUTHENTICATION_BACKENDS[0])
    return account(user)


class SessionView(Entrance):
    @endpoint("get_session")
    def get(self, request: Request) -> Account:
        if not request.user.is_authenticated:
            raise NotAuthenticated
        return account(signed_in(request))

    @endpoint("sign_in")
    def post(self, request: Request, body: Credentials) -> Account:
        # allauth's adapter throttles failed attempts.
        user = get_adapter().authenticate(request._request, username=body.username.strip(), password=body.password)
        if user is None or not user.is_active:
            if not has_admin():
                raise InputError("This server has no admin yet. Open the link that `docsep serve` printed.")
            raise InputError("That username and password do not match.")
        return sign_in(request, user)

    @endpoint("sign_out")
    def delete(self, request: Request) -> None:
        logout(request._request)


class SetupView(Entrance):
    @endpoint("create_first_admin", status=201)
    def post(self, request: Request, body: FirstAdmin) -> Account:
        return sign_in(request, accounts.create_first_admin(body.token, body.username, body.password))


class AcceptanceView(Entrance):
    @endpoint("accept_invitation")
    def post(self, request: Request, body: Acceptance) -> Account:
        return sign_in(request, accounts.accept_invitation(body.token, body.password))
