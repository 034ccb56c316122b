from datetime import datetime
from hashlib import sha256

from django.db.models import F, QuerySet
from django.utils import timezone

from annotation.errors import InputError
from docsep_app.models import JoinLink, Project, Role
from docsep_app.queries.records import Record


class OpenLink(Record):
    id: int
    role: Role
    places: int
    expires_at: datetime


def digest_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _usable() -> QuerySet[JoinLink]:
    """A link ends when its maker stops being an admin, or they could let themselves back in."""
    by_an_admin = {"project__memberships__user": F("created_by"), "project__memberships__role": Role.ADMIN}
    return JoinLink.objects.filter(places__gt=0, expires_at__gt=timezone.now(), **by_an_admin)


def usable_link(token: str, lock: bool = False) -> JoinLink:
    link = (_usable().select_for_update() if lock else _usable()).filter(digest=digest_of(token)).first()
    if link is None:
        raise InputError("This link is used up, was withdrawn or has expired. Ask your admin for a new one.")
    return link


def open_links(project: Project) -> list[OpenLink]:
    return [
        OpenLink.model_validate(link, from_attributes=True) for link in _usable().filter(project=project).order_by("pk")
    ]
