"""Who is calling: a browser with a session, or a script with a token."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from docsep_app.models import ApiToken, User
from docsep_app.services.tokens import use_token


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        if (token := use_token(secret.strip())) is None:
            raise AuthenticationFailed("This token is unknown, was revoked or has expired.")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        # With a header to send, the refusal is 401, which tells "sign in" from "not allowed".
        return "Bearer"


class SessionCookieAuthentication(SessionAuthentication):
    def authenticate_header(self, request: Request) -> str:
        return "Session"


class _TokenScheme(OpenApiAuthenticationExtension):
    target_class, name = TokenAuthentication, "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class _SessionCookieScheme(SessionScheme):
    target_class = "docsep_app.api.authentication.SessionCookieAuthentication"
