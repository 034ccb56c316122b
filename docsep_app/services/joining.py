"""Links with which people let themselves into a project, under a name of their own choosing."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from docsep_app.models import JoinLink, Membership, Role, User
from docsep_app.queries.joining import digest_of, usable_link
from docsep_app.services.accounts import create_account, set_password


def create_link(admin: Membership, role: Role, places: int) -> str:
    token = get_random_string(32)
    expires_at = timezone.now() + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    JoinLink.objects.create(
        project=admin.project,
        role=role,
        digest=digest_of(token),
        places=places,
        created_by=admin.user,
        expires_at=expires_at,
    )
    return token


@transaction.atomic
def join(token: str, user: User) -> None:
    """Someone who is already in the project keeps their role, and takes no place."""
    link = usable_link(token, lock=True)
    _, added = Membership.objects.get_or_create(project=link.project, user=user, defaults={"role": link.role})
    link.places -= added
    link.save(update_fields=["places"])


@transaction.atomic
def join_as_newcomer(token: str, username: str, password: str) -> User:
    user = create_account(username, invited_by=usable_link(token).created_by)
    set_password(user, password)
    join(token, user)
    return user
