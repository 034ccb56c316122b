"""OpenID Connect through django-allauth.

The provider says who someone is, and never lets them in by itself: an unknown identity needs an invitation, a link to
join, or a session to be connected to. No account is matched by its name or email address.
"""

from typing import Any, NoReturn

import requests
from allauth.account.adapter import get_adapter as get_account_adapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.providers.openid_connect import views
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from annotation.errors import InputError
from docsep_app.models import User
from docsep_app.outages import Unavailable
from docsep_app.services import accounts, audit, joining


def start(request: HttpRequest, purpose: str, token: str, back_to: str) -> str:
    """The provider's address, to send the browser to."""
    if not settings.IDENTITY_PROVIDER:
        raise InputError("This server has no single sign-on.")
    provider = get_adapter().get_provider(request, settings.IDENTITY_PROVIDER["provider_id"])
    back_to = back_to if back_to.startswith("/") and get_account_adapter().is_safe_url(back_to) else "/"
    try:
        return str(provider.redirect(request, "login", back_to, {"purpose": purpose, "token": token})["Location"])
    except (requests.RequestException, KeyError) as error:
        raise Unavailable("The sign-in service cannot be reached. Try again later, or use a password.") from error


def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        return views.callback(request, provider_id)
    except requests.RequestException:
        return _failure("failed")


def _failure(problem: str) -> HttpResponse:
    return HttpResponseRedirect(f"/sign-on-failed?problem={problem}")


def _refuse(problem: str) -> NoReturn:
    raise ImmediateHttpResponse(_failure(problem))


class Adapter(DefaultSocialAccountAdapter):
    def on_authentication_error(self, *arguments: Any, **options: Any) -> None:
        _refuse("failed")

    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        return False

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        purpose, token = (sociallogin.state["data"][key] for key in ("purpose", "token"))
        if sociallogin.is_existing and not sociallogin.user.is_active:
            _refuse("disabled")
        try:
            with transaction.atomic():
                user = self._account_for(request, sociallogin, purpose, token)
                if not sociallogin.is_existing:
                    sociallogin.email_addresses = []
                    sociallogin.connect(request, user)
                    audit.record(user, None, "connect_single_sign_on", {}, "page")
                elif user != sociallogin.user:
                    _refuse("taken")
                if purpose == "join":
                    joining.join(token, user)
        except InputError:
            _refuse("link")

    def _account_for(self, request: HttpRequest, sociallogin: Any, purpose: str, token: str) -> User:
        if purpose == "invitation":
            return accounts.holder_of(token)
        if purpose == "connect":
            return request.user if isinstance(request.user, User) else _refuse("failed")
        if sociallogin.is_existing:
            return sociallogin.user
        if purpose != "join":
            _refuse("unknown")
        told = sociallogin.user
        name = get_account_adapter().generate_unique_username([told.username, told.email, told.first_name, "user"])
        return accounts.create_account(name)
