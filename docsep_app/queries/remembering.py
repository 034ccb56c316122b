"""Figures that depend only on some works and the meanings of labels. Any edit makes a new key, so none goes stale."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import TypeVar

from django.core.cache import caches

from annotation.documents import Document
from annotation.meanings import MeaningTable
from docsep_app.models import Work
from docsep_app.queries.work import as_documents

Value = TypeVar("Value")

_GROUPS_AT_ONCE = 50


def remembered(
    what: str,
    groups: Sequence[Sequence[Work]],
    meanings: MeaningTable,
    compute: Callable[[dict[Work, Document]], Value],
) -> list[Value]:
    """A figure for each group of works, which `compute` gets in the group's order."""
    cache, keys = caches["figures"], [_key(what, works, meanings) for works in groups]
    known = cache.get_many(keys)
    missing = [(key, works) for key, works in zip(keys, groups, strict=True) if key not in known]
    for start in range(0, len(missing), _GROUPS_AT_ONCE):
        batch = missing[start : start + _GROUPS_AT_ONCE]
        read = as_documents([work for _, works in batch for work in works])
        computed = {key: compute({work: read[work.pk] for work in works}) for key, works in batch}
        cache.set_many(computed)
        known |= computed
    return [known[key] for key in keys]


def _key(what: str, works: Sequence[Work], meanings: MeaningTable) -> str:
    revisions = [(work.pk, work.created_at, work.revision) for work in works]
    return sha256(repr((what, revisions, sorted(meanings.overrides.items()))).encode()).hexdigest()
