from pathlib import Path

from annotation.errors import InputError
from docsep_app.models import Job, KnowledgeBase, Project, Run
from docsep_app.queries.jobs import JobState, served_queues, state_of
from docsep_app.queries.models import knowledge_setting
from docsep_app.queries.records import Record
from modeling.knowledge.manifest import KnowledgeManifest


class KnowledgeListing(Record):
    id: int
    name: str
    job: JobState
    manifest: KnowledgeManifest | None


def listing(base: KnowledgeBase, served: set[str]) -> KnowledgeListing:
    return KnowledgeListing(id=base.pk, name=base.name, job=state_of(base.job, served), manifest=base.job.result)


def of_project(project: Project) -> list[KnowledgeListing]:
    served = served_queues()
    bases = project.knowledge_bases.filter(deleted=False).select_related("job").order_by("-pk")
    return [listing(base, served) for base in bases]


def require_ready(base: KnowledgeBase) -> None:
    if base.deleted:
        raise InputError(f"The knowledge base {base} has been deleted.")
    if base.job.status != Job.Status.FINISHED:
        raise InputError(f"The knowledge base {base} is not ready: its job is {base.job.status}.")


def finished_folder(base: KnowledgeBase) -> Path:
    require_ready(base)
    return base.files.fetch()


def path_settings(run: Run) -> dict[str, Path]:
    """ATOMIC is read from a knowledge base's own files, since its index does not keep ATOMIC's relations."""
    if not run.knowledge:
        return {}
    require_ready(run.knowledge)
    name = knowledge_setting(run.model)
    return {name: (run.knowledge.uploads if name == "atomic" else run.knowledge.files).fetch()}
