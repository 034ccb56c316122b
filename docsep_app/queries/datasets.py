import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Literal

from annotation.errors import InputError
from annotation.questions.records import Credits, Forecasts, Manifest
from annotation.questions.settings import BuildSettings
from docsep_app.models import Dataset, Job, Project
from docsep_app.queries.gold import GoldChanges, changes_since, lineage
from docsep_app.queries.jobs import JobState, served_queues, state_of
from docsep_app.queries.records import Record, WholeList

FileFormat = Literal["jsonl", "parquet"]


class DatasetDetail(Record):
    id: int
    project: int
    number: int
    options: BuildSettings
    credits: Credits
    job: JobState
    manifest: Manifest | None


class DatasetPage(DatasetDetail):
    gold_changes: GoldChanges | None


class DatasetList(WholeList):
    results: list[DatasetDetail]
    splits_from: int | None  # the dataset whose splits a new one would keep


class ForecastState(Record):
    job: JobState
    result: Forecasts | None


def detail(dataset: Dataset, served: set[str]) -> DatasetDetail:
    return DatasetDetail(
        id=dataset.pk,
        project=dataset.project_id,
        number=dataset.number,
        options=dataset.job.request,
        credits=dataset.credits,
        job=state_of(dataset.job, served),
        manifest=dataset.job.result,
    )


def page(dataset: Dataset) -> DatasetPage:
    return DatasetPage(**dict(detail(dataset, served_queues())), gold_changes=changes_since(dataset))


def of_project(project: Project) -> DatasetList:
    served, datasets = served_queues(), project.datasets.select_related("job").defer("gold_read").order_by("-number")
    latest = next((dataset.pk for dataset in lineage(project)), None)
    return DatasetList(results=[detail(dataset, served) for dataset in datasets], splits_from=latest)


def forecast_state(job: Job) -> ForecastState:
    return ForecastState(job=state_of(job, served_queues()), result=job.result)


def finished_manifest(dataset: Dataset) -> Manifest:
    if dataset.job.status != Job.Status.FINISHED:
        raise InputError(f"{dataset} is not built: its job is {dataset.job.status}.")
    return Manifest.model_validate(dataset.job.result)


def as_zip(dataset: Dataset, to: FileFormat) -> IO[bytes]:
    finished_manifest(dataset)
    file, folder = TemporaryFile(), dataset.folder  # noqa: SIM115 (the response closes it)
    with TemporaryDirectory() as scratch, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        if to == "parquet":
            # Imported here, so that the server starts without Arrow.
            from annotation.questions.parquet import write_parquet

            write_parquet(dataset.folder, folder := Path(scratch, "parquet"))
        for path in sorted(folder.glob("[!.]*")):
            archive.write(path, path.name)
    file.seek(0)
    return file
