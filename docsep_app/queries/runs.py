from pathlib import Path

from zipstream import ZipStream

from annotation.errors import InputError
from docsep_app.models import Job, Project, Run
from docsep_app.queries.jobs import JobState, served_queues, state_of
from docsep_app.queries.models import SettingValue, knowledge_setting
from docsep_app.queries.records import Record
from modeling.catalog import find_model
from modeling.entry import Preset
from modeling.evaluation.accuracy import Evaluation
from modeling.evaluation.predictions import Prediction, predictions_at
from modeling.training.journal import Metric
from modeling.training.run_folder import predictions_path


class RunSummary(Record):
    id: int
    project: int
    dataset: int
    dataset_number: int
    fold: int | None
    sample: float
    seed: int
    model: str
    preset: Preset
    job: JobState
    validation: Evaluation | None
    test: Evaluation | None


class UsedKnowledge(Record):
    id: int
    name: str
    deleted: bool


class RunDetail(RunSummary):
    caveat: str
    knowledge: UsedKnowledge | None
    figures: dict[str, float]
    settings: dict[str, SettingValue]
    notes: list[str]
    curve: list[Metric]
    log: str


class AnsweredQuestion(Record):
    matches: int
    prediction: Prediction | None


def summary(run: Run, served: set[str]) -> RunSummary:
    evaluations = (run.job.result or {}).get("evaluations", {})
    return RunSummary(
        id=run.pk,
        project=run.job.project_id,
        dataset=run.dataset_id,
        dataset_number=run.dataset.number,
        fold=run.fold if run.dataset.job.request.get("folds") else None,
        sample=run.scored_share,
        seed=run.settings["seed"],
        model=run.model,
        preset=Preset(run.preset),
        job=state_of(run.job, served),
        validation=evaluations.get("validation"),
        test=evaluations.get("test"),
    )


def detail(run: Run) -> RunDetail:
    record, base = run.job.result or {}, run.knowledge
    return RunDetail(
        **dict(summary(run, served_queues())),
        knowledge=UsedKnowledge(id=base.pk, name=base.name, deleted=base.deleted) if base else None,
        caveat=find_model(run.model).settings(Preset(run.preset), named_settings(run)).caveat,
        figures=record.get("figures", {}),
        settings=run.settings,
        notes=record.get("notes", []),
        curve=run.curve,
        log=run.log,
    )


def named_settings(run: Run) -> dict[str, SettingValue]:
    """With a name for its knowledge base, whose path depends on the machine."""
    name = knowledge_setting(run.model)
    return run.settings | ({name: run.knowledge.reference if run.knowledge else ""} if name else {})


def with_predictions(run: Run, split: str) -> Path:
    """Its folder, without fetching its weights."""
    return run.files.fetch(predictions_path(Path(), split).name)


def answered(run: Run, split: str, name: str, right: bool | None, number: int) -> AnsweredQuestion:
    """One of the questions that match, counting from 1."""
    if split not in (run.job.result or {}).get("evaluations", {}):
        raise InputError(f"{run} has not scored a {split} split.")
    file = predictions_at(predictions_path(with_predictions(run, split), split))
    places = file.places(name, right)
    return AnsweredQuestion(
        matches=len(places), prediction=file.read(places[number - 1]) if number <= len(places) else None
    )


def of_project(project: Project) -> list[RunSummary]:
    served = served_queues()
    runs = (
        Run.objects.filter(job__project=project)
        .select_related("job", "dataset__job")
        .defer("curve", "log", "dataset__gold_read", "dataset__job__result")
    )
    return [summary(run, served) for run in runs.order_by("-pk")]


def as_zip(run: Run) -> ZipStream:
    """Streamed and not compressed: weights are large, and do not shrink."""
    if run.job.status != Job.Status.FINISHED:
        raise InputError(f"{run} cannot be downloaded: its job is {run.job.status}.")
    archive = ZipStream(sized=True)
    for path in sorted((folder := run.files.fetch()).rglob("[!.]*")):
        if path.is_file():
            archive.add_path(path, path.relative_to(folder).as_posix())
    return archive
