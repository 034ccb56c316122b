from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from annotation.errors import InputError
from annotation.formats.writing import Format
from docsep_app.models import Job, Project, User
from docsep_app.queries.jobs import JobState, served_queues, state_of
from docsep_app.queries.records import Record
from docsep_app.storage.folders import JobFolder

EXPORT_FILE = "export.zip"


class ExportChoices(BaseModel, extra="forbid"):
    to: Format | Literal["archive"]
    of: int | Literal["gold", "everyone"] = Field("gold", description="Or one annotator's user id.")
    unfinished: bool = Field(
        False, description="Also work that is not submitted, and gold whose stages are not all closed."
    )


class Omission(Record):
    folder: str
    document: str
    reason: str


class ExportReport(Record):
    folders: dict[str, int]  # how many documents each holds
    omission_count: int = 0
    omissions: list[Omission] = []
    left_out: dict[str, int] = {}
    size: int = 0


class ExportListing(Record):
    to: str
    job: JobState
    report: ExportReport | None


def export_folder(job: Job) -> JobFolder:
    return JobFolder("exports", job.key)


def finished_file(job: Job) -> Path:
    if job.status != Job.Status.FINISHED:
        raise InputError(f"This export is not ready: its job is {job.status}.")
    return export_folder(job).fetch() / EXPORT_FILE


def describe(job: Job, served: set[str]) -> ExportListing:
    return ExportListing(to=job.request["to"], job=state_of(job, served), report=job.result)


def of_person(project: Project, admin: User) -> list[ExportListing]:
    served = served_queues()
    return [
        describe(job, served) for job in project.jobs.filter(kind=Job.Kind.EXPORT, created_by=admin).order_by("-pk")
    ]
