from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice

from annotation.documents import Link, Span
from annotation.edits import Annotations, Change
from annotation.errors import InputError
from annotation.history import describe, rewind
from docsep_app.models import Edit, Membership, Work
from docsep_app.queries.records import Record
from docsep_app.queries.work import CHANGES, annotations_of

_PAGE = 50


class Step(Record):
    revision: int
    author: str | None
    origin: Edit.Origin
    created_at: datetime
    lines: list[str]
    position: int | None  # of the first span that it touched


class History(Record):
    results: list[Step]


class Revision(Record):
    revision: int
    spans: list[Span]
    links: list[Link]


def _backwards(work: Work, state: Annotations) -> Iterator[tuple[Edit, Sequence[Change]]]:
    """The edits, newest first. While each is looked at, `state` is what it left."""
    edits = work.edits.filter(revision__lte=work.revision).select_related("author").order_by("-revision")
    for edit in edits.iterator(_PAGE):
        changes = CHANGES.validate_python(edit.changes)
        yield edit, changes
        rewind(state, changes)


def history(work: Work, viewer: Membership, before: int | None) -> History:
    def shows_name(edit: Edit) -> bool:
        return viewer.reviews or edit.author_id == viewer.user_id

    state = annotations_of(work)
    steps = (
        Step(
            revision=edit.revision,
            author=edit.author.username if edit.author and shows_name(edit) else None,
            origin=Edit.Origin(edit.origin),
            created_at=edit.created_at,
            lines=describe(changes, state, work.document.text),
            position=_position(changes[0], state),
        )
        for edit, changes in _backwards(work, state)
        if before is None or edit.revision < before
    )
    return History(results=list(islice(steps, _PAGE)))


def _position(change: Change, state: Annotations) -> int | None:
    item = change.after or change.before
    span = state.spans.get(item.source) if isinstance(item, Link) else item
    return span.start if span else None


def at_revision(work: Work, revision: int | None) -> Revision:
    state = annotations_of(work)
    if revision is None:
        revision = work.revision
    elif revision > work.revision:
        raise InputError(f"There is no revision {revision}; the latest is {work.revision}.")
    for edit, _ in _backwards(work, state) if revision < work.revision else ():
        if edit.revision == revision:
            break
    return Revision(revision=revision, spans=list(state.spans.values()), links=list(state.links.values()))
