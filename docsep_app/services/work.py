from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from annotation.documents import Link
from annotation.edits import Annotations, Change, Locked, SpanChange, apply_changes, changes_between
from annotation.errors import InputError
from annotation.stages import layers_touched
from annotation.text import searchable
from docsep_app.models import Bookmark, Edit, Membership, StoredLink, StoredSpan, User, Work
from docsep_app.queries.work import CHANGES, SPAN, annotations_of, editable_layers, read_annotations

_KEYS_AT_ONCE = 5000
# A longer gap between two signs of activity is a break, and is not counted as time spent.
LONGEST_PAUSE = timedelta(minutes=5)


@transaction.atomic
def apply_edit(work: Work, editor: Membership, key: UUID, changes: Sequence[Change]) -> int:
    """Returns the revision that the edit made, also when it was applied before."""
    locked = lock(work)
    if earlier := locked.edits.filter(key=key).values_list("revision", flat=True).first():
        return earlier
    layers, reason = editable_layers(locked, editor)
    if not layers:
        raise Locked(
            reason or "This work has been submitted or given up, so it cannot be changed until it is reopened."
        )
    if layers_touched(changes, editor.project.meanings()).difference(layers):
        raise InputError(reason)
    before = _affected_by(locked, changes)
    after = apply_changes(before, changes, work.text)
    store(locked, before, after)
    count_time(locked)
    return _record(locked, editor.user, key, changes, Edit.Origin.EDITOR)


@transaction.atomic
def replace_annotations(work: Work, author: User | None, new: Annotations, origin: Edit.Origin) -> None:
    """One edit that leaves exactly `new`; what it replaces stays in the history."""
    locked = lock(work)
    old = annotations_of(locked)
    if changes := changes_between(old, new, work.document.text):
        store(locked, old, new)
        work.revision = _record(locked, author, uuid4(), changes, origin)


@transaction.atomic
def set_bookmark(work: Work, reader: User, position: int) -> None:
    """Scrolling through one's own open work is time spent on it."""
    Bookmark.objects.update_or_create(work=work, reader=reader, defaults={"position": position})
    if work.annotator_id == reader.pk and work.is_open:
        count_time(locked := lock(work))
        locked.save(update_fields=["seconds", "active_at"])


def count_time(work: Work) -> None:
    now = timezone.now()
    if work.active_at and now - work.active_at <= LONGEST_PAUSE:
        work.seconds += (now - work.active_at).total_seconds()
    work.active_at = now


def lock(work: Work) -> Work:
    locked = Work.objects.select_for_update().get(pk=work.pk)
    locked.document = work.document
    return locked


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


def store(work: Work, old: Annotations, new: Annotations) -> None:
    for rows, before, after in ((work.spans, old.spans, new.spans), (work.links, old.links, new.links)):
        outdated = [key for key in before if before[key] != after.get(key)]
        for start in range(0, len(outdated), _KEYS_AT_ONCE):
            rows.filter(key__in=outdated[start : start + _KEYS_AT_ONCE]).delete()
    StoredSpan.objects.bulk_create(
        StoredSpan(
            work=work,
            key=key,
            words=searchable(span.quote(work.document.text)),
            content=SPAN.dump_python(span, mode="json", exclude_defaults=True),
        )
        for key, span in new.spans.items()
        if old.spans.get(key) != span
    )
    StoredLink.objects.bulk_create(
        _link_row(work, link) for key, link in new.links.items() if old.links.get(key) != link
    )


def _link_row(work: Work, link: Link) -> StoredLink:
    details = {"attributes": link.attributes, "note": link.note} if link.attributes or link.note else None
    return StoredLink(work=work, key=link.id, label=link.label, source=link.source, target=link.target, details=details)


def _record(work: Work, author: User | None, key: UUID, changes: Sequence[Change], origin: Edit.Origin) -> int:
    work.revision += 1
    work.is_started |= origin in (Edit.Origin.EDITOR, Edit.Origin.IMPORT)
    work.save(update_fields=["revision", "is_started", "seconds", "active_at"])
    content = CHANGES.dump_python(changes, mode="json", exclude_defaults=True)
    Edit.objects.create(work=work, key=key, revision=work.revision, author=author, origin=origin, changes=content)
    return work.revision
