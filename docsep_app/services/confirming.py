"""Applies an admin's choices for a previewed upload, and starts the job that stores it."""

import re
from itertools import count, cycle
from typing import Literal

from django.db import transaction
from pydantic import BaseModel, Field

from annotation.documents import SpanKind
from annotation.errors import InputError
from annotation.meanings import Meaning
from annotation.schema import PALETTE, LinkType, Name, Schema, SpanType
from docsep_app.archive_format import open_archive
from docsep_app.models import Job, Membership, Project, Role, StagedDocument, Upload, User
from docsep_app.queries.imports import Preview, preview_of, targets, uploaded_files
from docsep_app.services import archives
from docsep_app.services.accounts import create_account
from docsep_app.services.jobs import enqueue
from docsep_app.services.schemas import change_schema
from docsep_app.services.stages import lock_project

# A member's user id, or: `new` for a new account, `start` for everyone's starting point, `text` for no annotations.
Whose = int | Literal["gold", "start", "text", "new"]


class ImportChoices(BaseModel, extra="forbid"):
    owner: int | Literal["gold", "start", "text", "folders"] = "gold"
    people: dict[str, Whose] = Field(
        {}, description="By folder, or by an archive's name. Any other gets a new account."
    )
    stages: int | None = Field(None, ge=1, le=3, description="How many stages gold is for. Without it, all of them.")
    types: Literal["add", "replace", "keep"] = Field("add", description="What to do with the files' schema.")
    meanings: dict[Name, Meaning] = {}
    kinds: dict[Name, SpanKind] = {}


@transaction.atomic
def confirm(upload: Upload, admin: User, choices: ImportChoices, accepted: list[str] | None = None) -> list[str]:
    """If the schema's change touches annotations in other ways than those `accepted`, returns them and does nothing."""
    project = lock_project(upload.project_id)
    upload = Upload.objects.select_for_update().get(pk=upload.pk)
    if upload.storing_id:
        return []
    preview, request = preview_of(upload), choices.model_dump(mode="json")
    if preview.archive:
        people = {
            name: _person(project, admin, name, choices.people.get(name, "new"), role)
            for name, role in preview.archive.people.items()
        }
        with open_archive(uploaded_files(upload)) as archive:
            assert archive
            request["attempts"] = archives.restore_project(project, archive.project, people)
        request["people"] = {name: person.pk for name, person in people.items()}
    else:
        before = Schema.model_validate(project.schema)
        after = _schema_after(before, preview, choices)
        changes = after != before and choices.owner != "text"
        if changes and (consequences := change_schema(project, before, after, {}, {}, accepted)):
            return consequences
        if choices.owner == "folders" and not preview.folders:
            raise InputError("These files do not lie in one folder for each annotator.")
        chosen = (
            {name: choices.people.get(name, "new") for name in preview.folders}
            if choices.owner == "folders"
            else {"": choices.owner}
        )
        request["people"] = {
            name: whose
            if whose in ("gold", "start", "text")
            else _person(project, admin, name, whose, Role.ANNOTATOR).pk
            for name, whose in chosen.items()
        }
    rows = list(upload.documents.all())
    found = targets(upload, rows, by_folder=choices.owner == "folders")
    for row in rows:
        row.target = found[row.pk][0]
    StagedDocument.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=["target"])
    enqueue(job := Job(project=project, created_by=admin, kind=Job.Kind.IMPORT, request=request))
    upload.storing = job
    upload.save(update_fields=["storing"])
    return []


def _schema_after(before: Schema, preview: Preview, choices: ImportChoices) -> Schema:
    brought, colours = preview.types if choices.types != "keep" else None, cycle(PALETTE[2:])
    schema = before if brought is None else brought if choices.types == "replace" else before.extended_by(brought)
    # What the project says of a name that it already has outranks brat's silence on it.
    own = before if brought and not preview.has_meanings else schema
    kinds = {t.name.casefold(): t.kind for t in own.span_types if t.kind != "other"} | {
        n.casefold(): k for n, k in choices.kinds.items()
    }
    meanings = own.meanings().overrides | {label.casefold(): meaning for label, meaning in choices.meanings.items()}
    schema = schema.extended_by(
        Schema.model_construct(
            span_types=[SpanType(name=name, kind=kind, colour=next(colours)) for name, kind in choices.kinds.items()],
            link_types=[
                LinkType(label=label, meaning=m, colour=next(colours)) for label, m in choices.meanings.items()
            ],
        )
    )
    return Schema(
        span_types=[t.model_copy(update={"kind": kinds.get(t.name.casefold(), t.kind)}) for t in schema.span_types],
        link_types=[
            t.model_copy(update={"meaning": meanings.get(t.label.casefold(), t.meaning)}) for t in schema.link_types
        ],
    )


def _person(project: Project, admin: User, name: str, whose: int | str, role: Role | None) -> User:
    """A name never stands for the account that happens to have it here: that would let a stranger in."""
    if whose != "new":
        member = project.memberships.filter(user_id=whose).first() if isinstance(whose, int) else None
        if member is None:
            raise InputError("Choose someone who is in this project. Add them on the People page first.")
        return member.user
    base = re.sub(r"[^\w.@+-]+", "-", name)[:140] or "annotator"
    candidates = (base if number == 1 else f"{base}-{number}" for number in count(1))
    user = create_account(
        next(n for n in candidates if not User.objects.filter(username__iexact=n).exists()), invited_by=admin
    )
    if role:
        Membership.objects.create(project=project, user=user, role=role)
    return user
