from annotation.errors import Problem
from docsep_app.models import Job, Project
from docsep_app.queries.jobs import JobState, served_queues, state_of
from docsep_app.queries.records import Record

RECENT_IMPORTS = 10


class ImportReport(Record):
    added: int = 0
    annotated: int = 0  # documents whose annotations were stored
    unchanged: int = 0
    spans: int = 0
    links: int = 0
    problem_count: int = 0
    problems: list[Problem] = []
    notices: list[Problem] = []
    unknown_labels: dict[str, int] = {}


class Import(Record):
    job: JobState
    files: int
    report: ImportReport | None


def describe(job: Job, served: set[str]) -> Import:
    return Import(job=state_of(job, served), files=len(job.request["names"]), report=job.result)


def recent(project: Project) -> list[Import]:
    served = served_queues()
    return [describe(job, served) for job in project.jobs.filter(kind=Job.Kind.IMPORT).order_by("-pk")[:RECENT_IMPORTS]]
