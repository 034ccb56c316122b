from typing import Literal

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import Body, Id, Share, endpoint, signed_in
from docsep_app.queries import leaderboards as queries
from docsep_app.queries.leaderboards import Mistakes, Standings
from docsep_app.queries.models import SettingValue
from docsep_app.queries.records import Record
from docsep_app.services import leaderboards
from modeling.entry import Preset
from modeling.leaderboard.export import FORMATS
from modeling.leaderboard.records import QuestionScope


class NewRuns(Body):
    models: list[str] = Field(min_length=1, max_length=100)
    preset: Preset = Preset.CPU
    seeds: int = Field(1, ge=1, le=100)
    folds: list[Id] = Field([], max_length=100, description="With none, every fold.")
    sample: Share = 1
    settings: dict[str, SettingValue] = Field({}, description="By SETTING, or by MODEL.SETTING.")
    knowledge: Id | None = None
    atomic: Id | None = None


class StartedRuns(Record):
    started: int
    kept: int


class WhichQuestions(BaseModel):
    folds: str = Field(
        "", pattern=r"^(\d{1,3}(,\d{1,3}){0,99})?$", description="With none, those that rank most models."
    )
    sample: Share = 1

    def scope(self) -> QuestionScope | None:
        return (
            QuestionScope(folds=tuple(sorted(set(map(int, self.folds.split(","))))), share=self.sample)
            if self.folds
            else None
        )


class WhichTable(WhichQuestions):
    to: Literal["csv", "md", "tex"] = "csv"


class WhichMistake(WhichQuestions):
    wrong: str = ""
    right: str = ""
    number: int = Field(1, ge=1)


class LeaderboardView(APIView):
    @endpoint("get_leaderboard")
    def get(self, request: Request, id: int, query: WhichQuestions) -> Standings:
        return queries.standings(access.dataset(signed_in(request), id), query.scope())

    @endpoint("start_leaderboard_runs", status=202)
    def post(self, request: Request, id: int, body: NewRuns) -> StartedRuns:
        admin = signed_in(request)
        dataset, chosen = access.dataset(admin, id), {"knowledge": body.knowledge, "atomic": body.atomic}
        bases = {name: access.knowledge_base(admin, pk) for name, pk in chosen.items() if pk}
        started, kept = leaderboards.start_runs(
            dataset, admin, body.models, body.preset, body.seeds, body.folds, body.sample, body.settings, bases
        )
        return StartedRuns(started=started, kept=kept)


class CancelView(APIView):
    @endpoint("cancel_leaderboard_runs")
    def post(self, request: Request, id: int) -> None:
        leaderboards.cancel_runs(access.dataset(signed_in(request), id))


class TableView(APIView):
    @endpoint("download_leaderboard")
    def get(self, request: Request, id: int, query: WhichTable) -> HttpResponse:
        dataset = access.dataset(signed_in(request), id)
        name = f"{slugify(f'{dataset.project.name} {dataset} leaderboard')}.{query.to}"
        return HttpResponse(
            FORMATS[query.to](queries.board(dataset, query.scope())),
            content_type="text/plain; charset=utf-8",
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )


class MistakesView(APIView):
    @endpoint("get_mistake")
    def get(self, request: Request, id: int, query: WhichMistake) -> Mistakes:
        dataset = access.dataset(signed_in(request), id)
        return queries.mistakes(dataset, query.scope(), query.wrong, query.right, query.number)
