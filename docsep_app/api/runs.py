from typing import Literal

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import Body, Id, Share, endpoint, signed_in
from docsep_app.queries import runs as queries
from docsep_app.queries.models import ModelInfo, SettingValue, catalog
from docsep_app.queries.records import WholeList
from docsep_app.queries.runs import AnsweredQuestion, RunDetail, RunSummary
from docsep_app.services import runs
from modeling.entry import Preset


class NewRun(Body):
    model: str
    fold: int = Field(1, ge=1)
    preset: Preset = Preset.CPU
    settings: dict[str, SettingValue] = {}
    knowledge: Id | None = None
    sample: Share = 1


class WhichAnswer(BaseModel):
    split: Literal["validation", "test"]
    number: int = Field(1, ge=1)
    name: str = Field("", description="Part of a question's id, or of its document's name.")
    outcome: Literal["any", "right", "wrong"] = "any"


class ModelList(WholeList):
    results: list[ModelInfo]


class RunList(WholeList):
    results: list[RunSummary]


class ModelsView(APIView):
    @endpoint("list_models")
    def get(self, request: Request) -> ModelList:
        return ModelList(results=catalog())


class RunsView(APIView):
    @endpoint("list_runs")
    def get(self, request: Request, id: int) -> RunList:
        return RunList(results=queries.of_project(access.project(signed_in(request), id, access.ADMINS)))


class TrainingView(APIView):
    @endpoint("start_run", status=202)
    def post(self, request: Request, id: int, body: NewRun) -> RunDetail:
        admin = signed_in(request)
        dataset = access.dataset(admin, id)
        knowledge = access.knowledge_base(admin, body.knowledge) if body.knowledge else None
        return queries.detail(
            runs.start_run(dataset, admin, body.model, body.preset, body.settings, body.fold, knowledge, body.sample)
        )


class RunView(APIView):
    @endpoint("get_run")
    def get(self, request: Request, id: int) -> RunDetail:
        return queries.detail(access.run(signed_in(request), id))


class AnsweredView(APIView):
    @endpoint("get_answered_question")
    def get(self, request: Request, id: int, query: WhichAnswer) -> AnsweredQuestion:
        right = None if query.outcome == "any" else query.outcome == "right"
        return queries.answered(access.run(signed_in(request), id), query.split, query.name, right, query.number)


class DownloadView(APIView):
    @endpoint("download_run")
    def get(self, request: Request, id: int) -> StreamingHttpResponse:
        run = access.run(signed_in(request), id)
        archive, name = queries.as_zip(run), f"{slugify(f'{run.job.project.name} {run} {run.model}')}.zip"
        headers = {"Content-Length": len(archive), "Content-Disposition": content_disposition_header(True, name)}
        return StreamingHttpResponse(archive, content_type="application/zip", headers=headers)
