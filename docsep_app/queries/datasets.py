import zipfile
from itertools import islice
from tempfile import TemporaryFile
from typing import IO

from annotation.errors import InputError
from annotation.questions.folder import read_documents, read_records
from annotation.questions.records import Manifest, Question
from annotation.questions.settings import SPLITS, BuildSettings
from docsep_app.models import Dataset, Job, Project
from docsep_app.queries.excerpts import Excerpt, excerpt
from docsep_app.queries.jobs import JobState, served_queues, state_of
from docsep_app.queries.records import Record

SAMPLE_SIZE = 5


class DatasetDetail(Record):
    id: int
    project: int
    number: int
    options: BuildSettings
    job: JobState
    manifest: Manifest | None


class SampleQuestion(Record):
    id: str
    context: list[Excerpt]
    options: list[Excerpt]
    answer: int


def detail(dataset: Dataset, served: set[str]) -> DatasetDetail:
    return DatasetDetail(
        id=dataset.pk,
        project=dataset.project_id,
        number=dataset.number,
        options=dataset.job.request,
        job=state_of(dataset.job, served),
        manifest=dataset.job.result,
    )


def of_project(project: Project) -> list[DatasetDetail]:
    served = served_queues()
    return [detail(dataset, served) for dataset in project.datasets.select_related("job").order_by("-number")]


def finished_manifest(dataset: Dataset) -> Manifest:
    if dataset.job.status != Job.Status.FINISHED:
        raise InputError(f"{dataset} is not built: its job is {dataset.job.status}.")
    return Manifest.model_validate(dataset.job.result)


def as_zip(dataset: Dataset) -> IO[bytes]:
    finished_manifest(dataset)
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(dataset.folder.iterdir()):
            archive.write(path, path.name)
    file.seek(0)
    return file


def sample(dataset: Dataset) -> list[SampleQuestion]:
    """A few questions, spread over the first split that has any."""
    counts = finished_manifest(dataset).counts
    split = next(split for split in SPLITS if counts[split])
    records = read_records(dataset.folder / f"{split}.jsonl", Question)
    questions = [question for _, question in islice(records, 0, None, -(-counts[split] // SAMPLE_SIZE))]
    documents = {document.id: document for document in read_documents(dataset.folder)}

    def excerpts(question: Question, ids: list[str]) -> list[Excerpt]:
        document = documents[question.document]
        events = {event.id: event for event in document.events}
        return [excerpt(document.text, events[event].start, events[event].end) for event in ids]

    return [
        SampleQuestion(id=q.id, context=excerpts(q, q.context), options=excerpts(q, q.options), answer=q.answer)
        for q in questions
    ]
