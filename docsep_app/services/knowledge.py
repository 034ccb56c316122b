"""Takes a project's knowledge bases in, indexes them, and deletes them."""

import shutil
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import IO

from django.db import transaction

from annotation.errors import InputError
from annotation.folders import new_folder
from docsep_app.models import Dataset, Job, KnowledgeBase, Project, User
from docsep_app.queries.datasets import finished_manifest
from docsep_app.services.jobs import ReportProgress, cancel, enqueue, repeat
from docsep_app.services.stages import lock_project
from modeling.knowledge.engines.address import configured_url
from modeling.knowledge.engines.choosing import SERVER_FILE
from modeling.knowledge.indexing import build_knowledge, delete_knowledge
from modeling.knowledge.manifest import MANIFEST_FILE, KnowledgeManifest
from modeling.knowledge.sources.opening import open_source

MAX_FILES = 100
_NAME_LENGTH = 200
_ACTIVE = (Job.Status.QUEUED, Job.Status.RUNNING)


def start_indexing(
    project: Project,
    admin: User,
    files: Sequence[tuple[str, IO[bytes] | Path]],
    name: str = "",
    graphs_of: Dataset | None = None,
) -> KnowledgeBase:
    """A path is linked to and not copied: ASER's files are larger than any upload."""
    if not files and not graphs_of:
        raise InputError("Choose a file, or a dataset's graphs.")
    if len(files) > MAX_FILES:
        raise InputError(f"A knowledge base can be made from {MAX_FILES} files, not {len(files):,}. Join them.")
    if graphs_of:
        finished_manifest(graphs_of)
    names = [PureWindowsPath(file_name.replace("\0", "")).name[-100:] or "file" for file_name, _ in files]
    name = name.replace("\0", "").strip() or ", ".join([*names, *([f"{graphs_of}'s graphs"] if graphs_of else [])])
    job = Job(project=project, created_by=admin, kind=Job.Kind.INDEX, request={"names": names})
    base = KnowledgeBase(project=project, job=job, name=name[:_NAME_LENGTH], graphs_of=graphs_of)
    with new_folder(base.uploads.local) as folder:
        for number, (_, file) in enumerate(files):
            if isinstance(file, Path):
                (folder / str(number)).symlink_to(file.resolve())
            else:
                with (folder / str(number)).open("wb") as copy:
                    shutil.copyfileobj(file, copy)
    base.uploads.publish()
    with transaction.atomic():
        enqueue(job)
        base.save()
    return base


def index(job: Job, report_progress: ReportProgress) -> KnowledgeManifest:
    """The files are kept, so that the index can be built again."""
    base = job.knowledge
    if base.deleted:
        raise InputError(f"{base} has been deleted.")
    report_progress("Checking the files", 0, 0)
    uploads = base.uploads.fetch()
    sources = [open_source(uploads / str(number), name) for number, name in enumerate(job.request["names"])]
    if base.graphs_of:
        sources.append(open_source(base.graphs_of.folder))
    manifest = build_knowledge(sources, base.files.fetch(), configured_url(), report_progress)
    base.files.publish(job)
    return manifest


@transaction.atomic
def reindex(base: KnowledgeBase) -> None:
    """For an index that a server has lost, or after DOCSEP_SEARCH_URL has changed."""
    lock_project(base.project_id)
    _require_unused(base)
    repeat(base.job)


@transaction.atomic
def delete(base: KnowledgeBase) -> None:
    lock_project(base.project_id)
    _require_unused(base)
    if Job.objects.filter(pk=base.job_id, status=Job.Status.RUNNING).exists():
        raise InputError(f"{base} is being indexed. Cancel that first.")
    cancel(base.job)
    KnowledgeBase.objects.filter(pk=base.pk).update(deleted=True)
    on_server = [name for name in base.files.shared_files() if name.endswith(SERVER_FILE)]
    transaction.on_commit(lambda: delete_knowledge(base.files.fetch(MANIFEST_FILE, *on_server)), robust=True)
    base.files.delete_on_commit()
    base.uploads.delete_on_commit()


def _require_unused(base: KnowledgeBase) -> None:
    if run := base.runs.filter(job__status__in=_ACTIVE).first():
        raise InputError(f"{run} is using {base}. Wait for it, or cancel it.")
