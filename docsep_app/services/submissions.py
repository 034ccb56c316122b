"""Handing work in, and getting it back."""

from django.db import transaction
from django.utils import timezone

from annotation.errors import InputError
from docsep_app import access
from docsep_app.models import Membership, Purpose, Work
from docsep_app.queries.work import editable_layers
from docsep_app.services.qualification import mark_attempt
from docsep_app.services.stages import lock_project
from docsep_app.services.tallies import recount
from docsep_app.services.work import count_time


def _lock(work: Work) -> Work:
    lock_project(work.document.project_id)
    return Work.objects.select_for_update().get(pk=work.pk)


def _save(work: Work, *fields: str) -> None:
    work.save(update_fields=fields)
    recount(work.document.project, work.document_id)


@transaction.atomic
def submit(work: Work, member: Membership) -> None:
    work = _lock(work)
    if work.submitted_at:
        return
    layers, reason = editable_layers(work, member)
    if not layers:
        raise InputError(reason or "This work is no longer yours to submit.")
    count_time(work)
    work.submitted_at, work.active_at = timezone.now(), None
    _save(work, "submitted_at", "seconds", "active_at")
    if work.attempt:
        mark_attempt(work.attempt)


@transaction.atomic
def reopen(work: Work, member: Membership) -> None:
    work = _lock(work)
    if not access.may_reopen(work, member):
        raise InputError("You cannot reopen this work. An adjudicator or admin can send it back to you.")
    work.submitted_at = None
    _save(work, "submitted_at")


@transaction.atomic
def send_back(work: Work, reviewer: Membership, comment: str) -> None:
    work = _lock(work)
    if not access.may_send_back(work, reviewer):
        raise InputError("Only someone else's submitted work can be sent back, and only while its stage is open.")
    if not reviewer.project.memberships.filter(user=work.annotator).exists():
        raise InputError(f"{work.annotator} has left this project, so the work cannot go back to them.")
    work.submitted_at, work.comment = None, comment
    work.times_returned += 1
    _save(work, "submitted_at", "comment", "times_returned")


@transaction.atomic
def skip(work: Work, reason: str) -> None:
    """Frees the place for someone else. What was done is kept, but not used."""
    work = _lock(work)
    if not work.is_open or work.purpose != Purpose.REAL:
        raise InputError("Only real work that is not yet submitted can be skipped.")
    work.withdrawn, work.reason = Work.Withdrawn.SKIPPED, reason
    _save(work, "withdrawn", "reason")
