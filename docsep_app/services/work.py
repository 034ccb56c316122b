from collections.abc import Sequence
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from annotation.documents import Link
from annotation.edits import Annotations, Change, Locked, SpanChange, apply_changes, changes_between
from docsep_app.models import Bookmark, Edit, StoredLink, StoredSpan, User, Work
from docsep_app.queries.work import CHANGES, SPAN, annotations_of, read_annotations

_KEYS_AT_ONCE = 5000


@transaction.atomic
def apply_edit(work: Work, author: User, key: UUID, changes: Sequence[Change]) -> int:
    """Returns the revision that the edit made, also when it was applied before."""
    locked = _lock(work)
    if earlier := locked.edits.filter(key=key).values_list("revision", flat=True).first():
        return earlier
    if locked.submitted_at:
        raise Locked("This work has been submitted, so it cannot be changed until it is reopened.")
    before = _affected_by(locked, changes)
    after = apply_changes(before, changes, work.document.text)
    _store(locked, before, after)
    return _record(locked, author, key, changes, Edit.Origin.EDITOR)


@transaction.atomic
def replace_annotations(work: Work, author: User, new: Annotations, origin: Edit.Origin) -> None:
    """One edit that leaves exactly `new`; what it replaces stays in the history."""
    locked = _lock(work)
    old = annotations_of(locked)
    if changes := changes_between(old, new, work.document.text):
        _store(locked, old, new)
        work.revision = _record(locked, author, uuid4(), changes, origin)


def submit(work: Work) -> None:
    work.submitted_at = work.submitted_at or timezone.now()
    work.save(update_fields=["submitted_at"])


def reopen(work: Work) -> None:
    work.submitted_at = None
    work.save(update_fields=["submitted_at"])


def set_bookmark(work: Work, reader: User, position: int) -> None:
    Bookmark.objects.update_or_create(work=work, reader=reader, defaults={"position": position})


def _lock(work: Work) -> Work:
    return Work.objects.select_for_update().get(pk=work.pk)


def _affected_by(work: Work, changes: Sequence[Change]) -> Annotations:
    """Only what `apply_changes` needs, so that saving costs the same in a document of any size."""
    if len(changes) > _KEYS_AT_ONCE // 4:
        return annotations_of(work)
    span_keys: set[str] = set()
    link_keys: set[str] = set()
    removed: set[str] = set()
    for change in changes:
        if isinstance(change, SpanChange):
            for span in filter(None, (change.before, change.after)):
                span_keys |= {span.id, *(argument.target for argument in span.arguments)}
            if change.before and not change.after:
                removed.add(change.before.id)
        else:
            for link in filter(None, (change.before, change.after)):
                link_keys.add(link.id)
                span_keys |= {link.source, link.target}
    spans, links = Q(key__in=span_keys), Q(key__in=link_keys)
    if removed:
        spans |= Q(content__has_key="arguments")
        links |= Q(source__in=removed) | Q(target__in=removed)
    return read_annotations(work.spans.filter(spans), work.links.filter(links))


def _store(work: Work, old: Annotations, new: Annotations) -> None:
    for rows, before, after in ((work.spans, old.spans, new.spans), (work.links, old.links, new.links)):
        outdated = [key for key in before if before[key] != after.get(key)]
        for start in range(0, len(outdated), _KEYS_AT_ONCE):
            rows.filter(key__in=outdated[start : start + _KEYS_AT_ONCE]).delete()
    StoredSpan.objects.bulk_create(
        StoredSpan(work=work, key=key, content=SPAN.dump_python(span, mode="json", exclude_defaults=True))
        for key, span in new.spans.items()
        if old.spans.get(key) != span
    )
    StoredLink.objects.bulk_create(
        _link_row(work, link) for key, link in new.links.items() if old.links.get(key) != link
    )


def _link_row(work: Work, link: Link) -> StoredLink:
    details = {"attributes": link.attributes, "note": link.note} if link.attributes or link.note else None
    return StoredLink(work=work, key=link.id, label=link.label, source=link.source, target=link.target, details=details)


def _record(work: Work, author: User, key: UUID, changes: Sequence[Change], origin: Edit.Origin) -> int:
    work.revision += 1
    work.save(update_fields=["revision"])
    content = CHANGES.dump_python(changes, mode="json", exclude_defaults=True)
    Edit.objects.create(work=work, key=key, revision=work.revision, author=author, origin=origin, changes=content)
    return work.revision
