from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import TypeVar, cast

from django.core.cache import caches

from annotation.meanings import MeaningTable
from docsep_app.models import Work

Value = TypeVar("Value")


def remembered(what: str, works: Iterable[Work], meanings: MeaningTable, compute: Callable[[], Value]) -> Value:
    """For figures that depend only on these works and meanings. Any edit makes a new key, so none goes stale."""
    revisions = [(work.pk, work.created_at, work.revision) for work in works]
    key = sha256(repr((what, revisions, sorted(meanings.overrides.items()))).encode()).hexdigest()
    return cast(Value, caches["figures"].get_or_set(key, compute))
