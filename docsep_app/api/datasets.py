from django.http import FileResponse
from django.utils.text import slugify
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.questions.comparing import Differences
from annotation.questions.records import Credits
from annotation.questions.settings import BuildSettings
from docsep_app import access
from docsep_app.api.plumbing import endpoint, signed_in
from docsep_app.queries import datasets as queries
from docsep_app.queries import questions
from docsep_app.queries.datasets import DatasetList, DatasetPage, FileFormat, ForecastState
from docsep_app.queries.questions import DocumentQuestions, ListedDocument
from docsep_app.queries.records import WholeList
from docsep_app.services import datasets, forecasts


class NewDataset(BuildSettings, frozen=True):
    keep_splits: bool = Field(True, description="Documents of earlier datasets stay in their split.")
    credits: Credits = Credits()

    def settings(self) -> BuildSettings:
        return BuildSettings.model_validate(self.model_dump(include=set(BuildSettings.model_fields)))


class DatasetDocuments(WholeList):
    results: list[ListedDocument]


class WhichDocument(BaseModel):
    document: str


class WhichFormat(BaseModel):
    to: FileFormat = "jsonl"


class WhichOther(BaseModel):
    other: int = Field(ge=1, lt=2**63)


class DatasetsView(APIView):
    @endpoint("list_datasets")
    def get(self, request: Request, id: int) -> DatasetList:
        return queries.of_project(access.project(signed_in(request), id, access.ADMINS))

    @endpoint("build_dataset", status=202)
    def post(self, request: Request, id: int, body: NewDataset) -> DatasetPage:
        admin = signed_in(request)
        project = access.project(admin, id, access.ADMINS)
        return queries.page(datasets.start_build(project, admin, body.settings(), body.keep_splits, body.credits))


class ForecastsView(APIView):
    @endpoint("start_forecast", status=202)
    def post(self, request: Request, id: int, body: NewDataset) -> ForecastState:
        admin = signed_in(request)
        project = access.project(admin, id, access.ADMINS)
        return queries.forecast_state(forecasts.start_forecast(project, admin, body.settings(), body.keep_splits))


class ForecastView(APIView):
    @endpoint("get_forecast")
    def get(self, request: Request, id: int) -> ForecastState:
        return queries.forecast_state(access.forecast(signed_in(request), id))


class DatasetView(APIView):
    @endpoint("get_dataset")
    def get(self, request: Request, id: int) -> DatasetPage:
        return queries.page(access.dataset(signed_in(request), id))


class DatasetDocumentsView(APIView):
    @endpoint("list_dataset_documents")
    def get(self, request: Request, id: int) -> DatasetDocuments:
        return DatasetDocuments(results=questions.documents_of(access.dataset(signed_in(request), id)))


class QuestionsView(APIView):
    @endpoint("list_questions")
    def get(self, request: Request, id: int, query: WhichDocument) -> DocumentQuestions:
        return questions.questions_on(access.dataset(signed_in(request), id), query.document)


class ComparisonView(APIView):
    @endpoint("compare_datasets")
    def get(self, request: Request, id: int, query: WhichOther) -> Differences:
        return questions.differences(*(access.dataset(signed_in(request), pk) for pk in (id, query.other)))


class DownloadView(APIView):
    @endpoint("download_dataset")
    def get(self, request: Request, id: int, query: WhichFormat) -> FileResponse:
        dataset = access.dataset(signed_in(request), id)
        name = f"{slugify(f'{dataset.project.name} {dataset} {query.to}')}.zip"
        return FileResponse(queries.as_zip(dataset, query.to), as_attachment=True, filename=name)
