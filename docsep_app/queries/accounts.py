from docsep_app.models import User
from docsep_app.queries.records import Record


class Account(Record):
    id: int
    username: str
    may_create_projects: bool


def account(user: User) -> Account:
    return Account(id=user.pk, username=user.username, may_create_projects=user.is_staff)


def has_admin() -> bool:
    return User.objects.filter(is_staff=True).exists()


def awaits_invitation(user: User) -> bool:
    return user.last_login is None and not user.has_usable_password()
