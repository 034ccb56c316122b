from datetime import timedelta
from secrets import token_urlsafe

from django.utils import timezone

from annotation.errors import InputError
from docsep_app.models import ApiToken, User
from docsep_app.queries.joining import digest_of

MAX_TOKENS = 50
_USE_NOTED_EVERY = timedelta(minutes=10)


def create_token(user: User, name: str, days: int | None) -> str:
    """The secret, which cannot be had again."""
    if user.tokens.count() >= MAX_TOKENS:
        raise InputError(f"An account can have {MAX_TOKENS} tokens. Revoke one first.")
    secret = f"docsep_{token_urlsafe(32)}"
    user.tokens.create(
        name=name, digest=digest_of(secret), expires_at=timezone.now() + timedelta(days) if days else None
    )
    return secret


def use_token(secret: str) -> ApiToken | None:
    now = timezone.now()
    valid = ApiToken.objects.filter(digest=digest_of(secret), user__is_active=True).exclude(expires_at__lt=now)
    token = valid.select_related("user").first()
    if token and (token.used_at is None or now - token.used_at > _USE_NOTED_EVERY):
        valid.update(used_at=now)
    return token
