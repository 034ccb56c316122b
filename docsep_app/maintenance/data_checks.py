"""Checks that what is stored is whole. All of it reads one moment of the database, so work can go on."""

from collections.abc import Iterator, Sequence

from django.db import connection
from pydantic import ValidationError

from annotation.edits import Annotations
from annotation.history import replay
from annotation.questions.records import DOCUMENTS_FILE, GRAPHS_FILE, MANIFEST_FILE
from annotation.questions.settings import SPLITS
from docsep_app.maintenance import database
from docsep_app.maintenance.backup import Report
from docsep_app.maintenance.findings import Finding
from docsep_app.models import Dataset, Job, KnowledgeBase, Project, Run, SharedFolder, Suggester, Work
from docsep_app.queries.tallies import are_in_step
from docsep_app.queries.work import CHANGES, read_annotations
from docsep_app.storage.folders import JobFolder, shared_bucket
from modeling.extraction import folder as suggester_folder
from modeling.knowledge import manifest as knowledge_manifest
from modeling.training import run_folder

_NAMED = 5


def check_data(report: Report) -> list[Finding]:
    with database.one_moment():
        report("Checking the database", 0, 0)
        works = Work.objects.count()
        return [
            _finding("Integrity", _broken_pages(), "The database's structure is sound.", "The database is damaged"),
            _finding(
                "Edits",
                _unlike_their_edits(works, report),
                f"Replaying the edits gives the stored annotations of all {works:,} works.",
                "The stored annotations differ from their edits in",
            ),
            _finding(
                "Counts",
                [project.name for project in Project.objects.all() if not are_in_step(project)],
                "The counts of documents are right.",
                "`docsep doctor --recount` puts right the counts of",
            ),
            _finding(
                "Files",
                list(_missing_files(report)),
                "Every dataset, run and model has its files.",
                "Missing or damaged",
            ),
        ]


def _finding(subject: str, faults: Sequence[str], if_sound: str, if_not: str) -> Finding:
    more = f", and {len(faults) - _NAMED:,} more" * (len(faults) > _NAMED)
    message = f"{if_not}: {'; '.join(faults[:_NAMED])}{more}." if faults else if_sound
    return Finding(subject=subject, outcome="failed" if faults else "ok", message=message)


def _broken_pages() -> list[str]:
    if connection.vendor != "sqlite":
        return []
    with connection.cursor() as cursor:
        faults = [message for (message,) in cursor.execute("PRAGMA integrity_check").fetchall() if message != "ok"]
        loose = cursor.execute("PRAGMA foreign_key_check").fetchall()
    return faults + [f"row {row} of {table} refers to nothing" for table, row, *_ in loose]


def _unlike_their_edits(total: int, report: Report) -> list[str]:
    faults = []
    for done, work in enumerate(Work.objects.only("revision", "annotator", "document").order_by("pk").iterator()):
        report("Replaying the edits", done, total)
        if not _follows_from_edits(work):
            faults.append(f"work {work.pk} ({work})")
    return faults


def _follows_from_edits(work: Work) -> bool:
    state, edits = Annotations(), list(work.edits.order_by("revision").values_list("revision", "changes"))
    try:
        is_unbroken = all(replay(state, CHANGES.validate_python(changes)) for _, changes in edits)
        is_equal = state == read_annotations(work.spans.all(), work.links.all())
    except (ValidationError, TypeError):
        return False
    return is_unbroken and is_equal and [revision for revision, _ in edits] == list(range(1, work.revision + 1))


def _missing_files(report: Report) -> Iterator[str]:
    if SharedFolder.objects.exists() and not shared_bucket():
        yield "everything in the bucket, since DOCSEP_STORAGE_URL is not set"
        return
    finished = {"job__status": Job.Status.FINISHED}
    dataset_files = [MANIFEST_FILE, DOCUMENTS_FILE, GRAPHS_FILE, *(f"{split}.jsonl" for split in SPLITS)]
    needs: list[tuple[Dataset | Run | Suggester | KnowledgeBase, list[str]]] = [
        *((dataset, dataset_files) for dataset in Dataset.objects.filter(**finished)),
        *((run, [run_folder.RECORD_FILE]) for run in Run.objects.filter(**finished).defer("curve", "log")),
        *((model, [suggester_folder.RECORD_FILE]) for model in Suggester.objects.filter(**finished)),
        *(
            (base, [knowledge_manifest.MANIFEST_FILE])
            for base in KnowledgeBase.objects.filter(**finished, deleted=False)
        ),
    ]
    for done, (owner, names) in enumerate(needs):
        report("Checking the files", done, len(needs))
        yield from (f"{name} of {owner} in {owner.job.project}" for name in _lost(owner.files, names))


def _lost(folder: JobFolder, names: list[str]) -> Iterator[str]:
    if not (bucket := shared_bucket()):
        yield from (name for name in names if not (folder.local / name).is_file())
        yield from folder.altered_files()
        return
    shared = folder.shared_files()
    yield from (name for name in names if name not in shared)
    for name, file in shared.items():
        try:
            if bucket.size_of(f"{folder}/{file.digest}") != file.size:
                yield name
        except FileNotFoundError:
            yield name
