from django.http import FileResponse
from django.utils.text import slugify
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.questions.settings import BuildSettings
from docsep_app import access
from docsep_app.api.plumbing import endpoint, signed_in
from docsep_app.queries import datasets as queries
from docsep_app.queries.datasets import DatasetDetail, SampleQuestion
from docsep_app.queries.jobs import served_queues
from docsep_app.queries.records import Record
from docsep_app.services import datasets


class DatasetList(Record):
    results: list[DatasetDetail]


class SampleList(Record):
    results: list[SampleQuestion]


class DatasetsView(APIView):
    @endpoint("list_datasets")
    def get(self, request: Request, id: int) -> DatasetList:
        return DatasetList(results=queries.of_project(access.project(signed_in(request), id, access.ADMINS)))

    @endpoint("build_dataset", status=202)
    def post(self, request: Request, id: int, body: BuildSettings) -> DatasetDetail:
        project = access.project(signed_in(request), id, access.ADMINS)
        return queries.detail(datasets.start_build(project, signed_in(request), body), served_queues())


class DatasetView(APIView):
    @endpoint("get_dataset")
    def get(self, request: Request, id: int) -> DatasetDetail:
        return queries.detail(access.dataset(signed_in(request), id), served_queues())


class SampleView(APIView):
    @endpoint("sample_questions")
    def get(self, request: Request, id: int) -> SampleList:
        return SampleList(results=queries.sample(access.dataset(signed_in(request), id)))


class DownloadView(APIView):
    @endpoint("download_dataset")
    def get(self, request: Request, id: int) -> FileResponse:
        dataset = access.dataset(signed_in(request), id)
        name = f"{slugify(f'{dataset.project.name} {dataset}')}.zip"
        return FileResponse(queries.as_zip(dataset), as_attachment=True, filename=name)
