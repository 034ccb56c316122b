"""A dataset's leaderboard is made from all of its finished runs, so another version's can never enter."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from annotation.errors import InputError
from annotation.questions.records import Mention, Question
from docsep_app.models import Dataset, Job, KnowledgeBase
from docsep_app.queries import checks, runs
from docsep_app.queries.datasets import finished_manifest
from docsep_app.queries.jobs import served_queues
from docsep_app.queries.questions import index_at
from docsep_app.queries.records import Record
from modeling.leaderboard.contenders import AnswerSheet, Contender, ScoredRun, contenders_of, scopes_of
from modeling.leaderboard.ranking import rank
from modeling.leaderboard.records import Leaderboard, QuestionScope
from modeling.leaderboard.traits import Traits, traits_of
from modeling.training.run_folder import RunRecord


class Standings(Record):
    board: Leaderboard | None
    unfinished: list[runs.RunSummary]


class ModelAnswer(Record):
    key: str
    chosen: int | None
    scores: list[float]


class AnsweredByAll(Record):
    title: str
    text: str
    events: list[Mention]
    question: Question
    length: str
    links: str
    answers: list[ModelAnswer]  # with each model's first seed


class Mistakes(Record):
    matches: int
    found: AnsweredByAll | None


def _contenders(dataset: Dataset) -> list[Contender]:
    finished = dataset.runs.filter(job__status=Job.Status.FINISHED).select_related("job", "knowledge")
    scored = (
        ScoredRun(
            str(run.pk),
            runs.with_predictions(run, "test"),
            RunRecord.model_validate({**record, "settings": runs.named_settings(run)}),
        )
        for run in finished.defer("curve", "log").order_by("pk")
        if "test" in (record := run.job.result or {}).get("evaluations", {})
    )
    names = {base.reference: base.name for base in KnowledgeBase.objects.filter(project_id=dataset.project_id)}
    return contenders_of(scored, finished_manifest(dataset).digest, names)


def _sheet(contenders: list[Contender], scope: QuestionScope | None) -> AnswerSheet:
    if not contenders:
        raise InputError("No run on this dataset has scored its test questions yet.")
    return AnswerSheet(contenders, scope or scopes_of(contenders)[0].scope)


@lru_cache(maxsize=4)
def _traits(folder: Path, documents: frozenset[str]) -> dict[str, Traits]:
    return traits_of(index_at(folder), documents)


def board(dataset: Dataset, scope: QuestionScope | None) -> Leaderboard:
    return _board(dataset, _contenders(dataset), scope)


def _board(dataset: Dataset, contenders: list[Contender], scope: QuestionScope | None) -> Leaderboard:
    sheet = _sheet(contenders, scope)
    traits, people = _traits(dataset.folder, frozenset(sheet.documents)), checks.finished_summaries(dataset)
    return rank(contenders, sheet, traits, finished_manifest(dataset), people)


def standings(dataset: Dataset, scope: QuestionScope | None) -> Standings:
    unfinished = dataset.runs.exclude(job__status=Job.Status.FINISHED).select_related("job", "dataset__job")
    served = served_queues()
    waiting = [
        runs.summary(run, served) for run in unfinished.defer("curve", "log", "dataset__gold_read").order_by("pk")
    ]
    contenders = _contenders(dataset)
    return Standings(board=_board(dataset, contenders, scope) if contenders else None, unfinished=waiting)


def mistakes(dataset: Dataset, scope: QuestionScope | None, wrong: str, right: str, number: int) -> Mistakes:
    """The questions that the model `wrong`, or any, got wrong and that `right` got right; the hardest first."""
    sheet = _sheet(_contenders(dataset), scope)
    hits = {key: seeds[0] for key, seeds in sheet.right.items()}
    if {wrong, right} - {"", *hits}:
        raise InputError("That model is not ranked on these questions. Reload the page.")
    solvers = np.sum(list(hits.values()), axis=0)
    wanted = (~hits[wrong] if wrong else solvers < len(hits)) & hits.get(right, True)
    places = np.flatnonzero(wanted)[solvers[wanted].argsort(kind="stable")].tolist()
    return Mistakes(
        matches=len(places), found=_answered(dataset, sheet, places[number - 1]) if number <= len(places) else None
    )


def _answered(dataset: Dataset, sheet: AnswerSheet, place: int) -> AnsweredByAll:
    index, name, question_id = index_at(dataset.folder), sheet.documents[place], sheet.ids[place]
    record, question = index.record(name), next(q for q in index.questions(name) if q.id == question_id)
    files = {key: sheet.run_for(key, place).answers for key in sheet.right}
    predictions = {key: file.read(file.ids.index(question_id)) for key, file in files.items()}
    return AnsweredByAll(
        title=index.titles[name],
        text=record.text,
        events=[event for event in record.events if event.id in (*question.context, *question.options)],
        question=question,
        **traits_of(index, [name])[question_id]._asdict(),
        answers=[ModelAnswer(key=key, chosen=p.chosen, scores=p.scores) for key, p in predictions.items()],
    )
