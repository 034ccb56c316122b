"""Accounts are made only through one-time links, so no password is ever a default or known to an admin."""

from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.db import transaction
from django.utils.crypto import get_random_string

from annotation.errors import InputError
from docsep_app.models import User
from docsep_app.queries.accounts import awaits_invitation, has_admin

_SETUP_SIGNER_SALT = "docsep first admin"
_SETUP_SECONDS = 24 * 3600


def setup_token() -> str:
    return signing.dumps(get_random_string(12), salt=_SETUP_SIGNER_SALT)


@transaction.atomic
def create_first_admin(token: str, username: str, password: str) -> User:
    try:
        signing.loads(token, salt=_SETUP_SIGNER_SALT, max_age=_SETUP_SECONDS)
    except signing.BadSignature as error:
        raise InputError("This link is not valid, or has expired. Restart `docsep serve` for a new one.") from error
    if has_admin():
        raise InputError("This link has been used: the server already has an admin. Sign in instead.")
    user = create_account(username, is_staff=True, is_superuser=True)
    set_password(user, password)
    return user


def create_account(username: str, **fields: object) -> User:
    """The account cannot be signed in to until it is given a password."""
    user = User(username=User.normalize_username(username.strip()), **fields)
    if User.objects.filter(username__iexact=user.username).exists():
        raise InputError(f"The username {user.username!r} is taken. Choose another, or add the existing account.")
    user.set_unusable_password()
    user.full_clean()
    user.save()
    return user


@transaction.atomic
def new_invitation(user: User, admin: User) -> str:
    """Replaces any earlier link. Whoever holds it owns the account, so only the inviter may ask for one."""
    if not awaits_invitation(user):
        raise InputError(f"{user} has already chosen a password.")
    if user.invited_by_id != admin.pk:
        raise InputError(f"Only the admin who invited {user} can make a new link.")
    return reset_password(user)


@transaction.atomic
def reset_password(user: User) -> str:
    """Ends every way in to the account at once, and gives the one-time link's token."""
    user.set_unusable_password()
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    SocialAccount.objects.filter(user=user).delete()
    return f"{user.pk}.{default_token_generator.make_token(user)}"


def reset_anothers_password(user: User, admin: User) -> str:
    if user == admin:
        raise InputError("Change your own password on your account's page.")
    return reset_password(user)


def holder_of(token: str) -> User:
    """Of a link for an invitation or a reset. The row stays locked."""
    user_id, _, secret = token.partition(".")
    active = User.objects.select_for_update().filter(is_active=True)
    user = active.filter(pk=int(user_id)).first() if user_id.isdecimal() else None
    if user is None or not default_token_generator.check_token(user, secret):
        raise InputError("This link has been used, replaced or has expired. Ask your admin for a new one.")
    return user


@transaction.atomic
def accept_invitation(token: str, password: str) -> User:
    set_password(user := holder_of(token), password)
    return user


def change_account(user: User, by: User, is_active: bool, may_create_projects: bool) -> None:
    if user == by and not (is_active and may_create_projects):
        raise InputError("You cannot take away your own access.")
    User.objects.filter(pk=user.pk).update(is_active=is_active, is_staff=may_create_projects)


def set_password(user: User, password: str) -> None:
    validate_password(password, user)
    user.set_password(password)
    user.save(update_fields=["password"])
