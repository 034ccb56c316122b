from docsep_app.models import Project, Run
from docsep_app.queries.jobs import JobState, served_queues, state_of
from docsep_app.queries.records import Record
from modeling.catalog import ENTRIES, Preset
from modeling.evaluation.accuracy import Evaluation
from modeling.training.journal import Metric

SettingValue = bool | int | float | str


class ModelInfo(Record):
    name: str
    title: str
    summary: str
    presets: dict[Preset, dict[str, SettingValue]]
    help: dict[str, str]


class RunSummary(Record):
    id: int
    project: int
    dataset: int
    dataset_number: int
    fold: int | None
    model: str
    preset: str
    job: JobState
    validation: Evaluation | None
    test: Evaluation | None


class RunDetail(RunSummary):
    settings: dict[str, SettingValue]
    notes: list[str]
    curve: list[Metric]


def catalog() -> list[ModelInfo]:
    return [
        ModelInfo(
            name=entry.name,
            title=entry.title,
            summary=entry.summary,
            presets={preset: entry.settings(preset, {}).model_dump() for preset in Preset},
            help={name: field.description or "" for name, field in entry.settings_type.model_fields.items()},
        )
        for entry in ENTRIES
    ]


def summary(run: Run, served: set[str]) -> RunSummary:
    evaluations = (run.job.result or {}).get("evaluations", {})
    return RunSummary(
        id=run.pk,
        project=run.job.project_id,
        dataset=run.dataset_id,
        dataset_number=run.dataset.number,
        fold=run.fold if run.dataset.job.request.get("folds") else None,
        model=run.model,
        preset=run.preset,
        job=state_of(run.job, served),
        validation=evaluations.get("validation"),
        test=evaluations.get("test"),
    )


def detail(run: Run) -> RunDetail:
    notes = (run.job.result or {}).get("notes", [])
    return RunDetail(**dict(summary(run, served_queues())), settings=run.settings, notes=notes, curve=run.curve)


def of_project(project: Project) -> list[RunSummary]:
    served = served_queues()
    runs = (
        Run.objects.filter(job__project=project)
        .select_related("job", "dataset__job")
        .defer("curve", "dataset__gold_read", "dataset__job__result")
    )
    return [summary(run, served) for run in runs.order_by("-pk")]
