from datetime import datetime

from allauth.socialaccount.models import SocialAccount
from django.db.models import QuerySet
from django.db.models.functions import Lower

from docsep_app.models import User
from docsep_app.queries.records import Record


class Account(Record):
    id: int
    username: str
    may_create_projects: bool
    manages_accounts: bool
    has_password: bool


class SignInChoices(Record):
    provider: str | None  # the name of the single sign-on, if there is one


class ListedAccount(Account):
    is_active: bool
    last_login: datetime | None
    has_provider: bool


class ListedToken(Record):
    id: int
    name: str
    created_at: datetime
    expires_at: datetime | None
    used_at: datetime | None


def account(user: User) -> Account:
    return Account(
        id=user.pk,
        username=user.username,
        may_create_projects=user.is_staff,
        manages_accounts=user.is_superuser,
        has_password=user.has_usable_password(),
    )


def listed_accounts(users: QuerySet[User]) -> list[ListedAccount]:
    connected = set(SocialAccount.objects.values_list("user", flat=True))
    return [
        ListedAccount(
            **dict(account(user)),
            is_active=user.is_active,
            last_login=user.last_login,
            has_provider=user.pk in connected,
        )
        for user in users.order_by(Lower("username"))
    ]


def has_admin() -> bool:
    return User.objects.filter(is_staff=True).exists()


def awaits_invitation(user: User) -> bool:
    return user.last_login is None and not user.has_usable_password()
