"""A whole project as one zip file: `docsep-project.json`, and `documents/N.json` for each document."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Literal, TypeVar
from uuid import UUID

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from annotation.adjudication.merging import Choice, Merged
from annotation.documents import Link, Span
from annotation.edits import Annotations, Change
from annotation.errors import InputError, describe_validation_error
from annotation.formats import zips
from annotation.formats.reading import PROJECT_FILE
from annotation.formats.sources import SourceFile, UnreadableFile
from annotation.schema import Schema
from annotation.stages import Stage
from annotation.text import holds_nul
from docsep_app.models import Attempt, Edit, Purpose, Role

FORMAT_VERSION = 1

Record = TypeVar("Record", bound=BaseModel)


class _Part(BaseModel, from_attributes=True, allow_inf_nan=False):
    pass


class _Version(BaseModel):
    format_version: int


class ArchivedAttempt(_Part):
    id: int
    person: str
    stage: int = Field(ge=0, le=2)
    outcome: Attempt.Outcome
    score: float | None
    annotations: int = Field(ge=0, lt=2**31)
    created_at: AwareDatetime


class ArchivedProject(_Version):
    name: str
    description: str
    is_sample: bool
    guidelines: str
    types: Schema
    stages: list[Stage]
    people: dict[str, Role | None]  # no role, for those who have left
    attempts: list[ArchivedAttempt]
    documents: int = Field(ge=0, le=zips.MAX_FILES)


class ArchivedEdit(_Part):
    key: UUID
    person: str | None
    origin: Edit.Origin
    created_at: AwareDatetime
    changes: list[Change]


class WorkState(_Part):
    stage: int = Field(ge=0, le=2)
    purpose: Purpose
    length: int | None = Field(ge=0, lt=2**31)
    submitted_at: AwareDatetime | None
    withdrawn: Literal["", "skipped", "reassigned", "released"]
    times_returned: int = Field(ge=0, lt=2**15)
    comment: str
    reason: str
    seconds: float
    is_started: bool
    had_suggestions: bool = False
    created_at: AwareDatetime


class ArchivedWork(_Part):
    person: str | None  # none for gold
    attempt: int | None
    state: WorkState
    spans: list[Span]
    links: list[Link]
    edits: list[ArchivedEdit]


class ArchivedDecision(_Part):
    stage: int = Field(ge=0, le=2)
    item: str
    choice: Choice
    person: str
    decided_at: AwareDatetime


class DocumentState(_Part):
    name: str
    text: str
    metadata: dict[str, str]
    source_digest: str = Field(max_length=64)
    settled: int = Field(ge=0, le=3)
    reached: int = Field(ge=0, le=3)
    purpose: Purpose
    qualifies_for: int | None = Field(ge=0, le=2)


class ArchivedDocument(_Part):
    state: DocumentState
    starting_point: Annotations | None
    works: list[ArchivedWork]
    decisions: list[ArchivedDecision]
    settlements: dict[int, Merged]


def document_file(number: int) -> str:
    return f"documents/{number + 1}.json"


class Archive:
    def __init__(self, members: dict[str, SourceFile]) -> None:
        self._members = members
        if (version := self._read(PROJECT_FILE, _Version).format_version) > FORMAT_VERSION:
            raise InputError(f"This archive has format {version}. Upgrade DocSEP to read it.")
        self.project = self._read(PROJECT_FILE, ArchivedProject)

    def document(self, number: int) -> ArchivedDocument:
        return self._read(document_file(number), ArchivedDocument)

    def _read(self, name: str, record: type[Record]) -> Record:
        if name not in self._members:
            raise InputError(f"The archive is damaged: it lacks {name}.")
        if holds_nul(content := self._members[name].read_bytes()):
            raise InputError(f"The archive is damaged: {name} holds a NUL character.")
        try:
            return record.model_validate_json(content)
        except ValidationError as error:
            raise InputError(f"The archive is damaged. {name}: {describe_validation_error(error)}.") from error


@contextmanager
def open_archive(files: list[SourceFile]) -> Iterator[Archive | None]:
    """None unless the files are one project's archive, zipped or as a browser has unpacked it."""
    with ExitStack() as open_files:
        try:
            files = zips.members_of(files[0], open_files) if [file.suffix for file in files] == [".zip"] else files
        except UnreadableFile:
            files = []
        roots = [file.name.parent for file in files if file.name.name == PROJECT_FILE]
        if len(roots) == 1 and all(file.name.is_relative_to(roots[0]) for file in files):
            yield Archive({str(file.name.relative_to(roots[0])): file for file in files})
        else:
            yield None
