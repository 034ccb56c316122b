from typing import Literal

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth import login, logout, update_session_auth_hash
from pydantic import Field
from rest_framework.exceptions import NotAuthenticated, PermissionDenied
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.errors import InputError
from docsep_app import single_sign_on
from docsep_app.api.authentication import SessionCookieAuthentication
from docsep_app.api.plumbing import Body, endpoint, signed_in
from docsep_app.models import User
from docsep_app.queries.accounts import Account, SignInChoices, account, has_admin
from docsep_app.queries.records import Record
from docsep_app.services import accounts


class Credentials(Body):
    username: str = Field(max_length=150)
    password: str = Field(max_length=1000)


class FirstAdmin(Credentials):
    token: str = Field(max_length=200)


class Acceptance(Body):
    token: str = Field(max_length=200)
    password: str = Field(max_length=1000)


class NewPassword(Body):
    current: str = Field("", max_length=1000)
    new: str = Field(max_length=1000)


class SignOn(Body):
    purpose: Literal["sign-in", "invitation", "join", "connect"] = "sign-in"
    token: str = Field("", max_length=200)
    back_to: str = Field("/", max_length=2000)


class Destination(Record):
    address: str


def in_person(request: Request) -> User:
    """A token that leaks must not be able to make itself permanent."""
    if request.auth:
        raise PermissionDenied("A token cannot manage accounts or tokens. Sign in on the pages.")
    return signed_in(request)


class Entrance(APIView):
    """Open to people who are not signed in, but not to forms on other sites."""

    permission_classes = [AllowAny]

    def check_permissions(self, request: Request) -> None:
        SessionCookieAuthentication().enforce_csrf(request)
        if request.method != "GET":
            in_person(request)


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


class PasswordView(APIView):
    @endpoint("change_password")
    def put(self, request: Request, body: NewPassword) -> None:
        user, check = in_person(request), get_adapter().authenticate
        if (
            user.has_usable_password()
            and check(request._request, username=user.username, password=body.current) != user
        ):
            raise InputError("That is not your current password.")
        accounts.set_password(user, body.new)
        update_session_auth_hash(request._request, user)


class SignOnView(Entrance):
    @endpoint("get_sign_in_choices")
    def get(self, request: Request) -> SignInChoices:
        return SignInChoices(provider=settings.IDENTITY_PROVIDER["name"] if settings.IDENTITY_PROVIDER else None)

    @endpoint("start_single_sign_on")
    def post(self, request: Request, body: SignOn) -> Destination:
        return Destination(address=single_sign_on.start(request._request, **dict(body)))
