from datetime import datetime

from allauth.socialaccount.models import SocialAccount
from django.db.models import QuerySet
from django.db.models.functions import Lower

from docsep_app.models import Membership, Role, User
from docsep_app.queries.records import Record


class _Identity(Record):
    id: int
    username: str
    may_create_projects: bool
    manages_accounts: bool
    has_password: bool
    has_provider: bool


class Account(_Identity):
    sees_jobs: bool


class SignInChoices(Record):
    provider: str | None  # the name of the single sign-on, if there is one


class ListedAccount(_Identity):
    is_active: bool
    last_login: datetime | None


class ListedToken(Record):
    id: int
    name: str
    created_at: datetime
    expires_at: datetime | None
    used_at: datetime | None


def _identity(user: User, has_provider: bool) -> _Identity:
    return _Identity(
        id=user.pk,
        username=user.username,
        may_create_projects=user.is_staff,
        manages_accounts=user.is_superuser,
        has_password=user.has_usable_password(),
        has_provider=has_provider,
    )


def account(user: User) -> Account:
    identity = _identity(user, SocialAccount.objects.filter(user=user).exists())
    return Account(**dict(identity), sees_jobs=sees_jobs(user))


def sees_jobs(user: User) -> bool:
    return user.is_staff or Membership.objects.filter(user=user, role=Role.ADMIN).exists()


def listed_accounts(users: QuerySet[User]) -> list[ListedAccount]:
    connected = set(SocialAccount.objects.values_list("user", flat=True))
    return [
        ListedAccount(
            **dict(_identity(user, user.pk in connected)), is_active=user.is_active, last_login=user.last_login
        )
        for user in users.order_by(Lower("username"))
    ]


def has_admin() -> bool:
    return User.objects.filter(is_staff=True).exists()


def awaits_invitation(user: User) -> bool:
    return user.last_login is None and not user.has_usable_password()
