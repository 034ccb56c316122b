from django.http import FileResponse
from django.utils.text import slugify
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import endpoint, signed_in
from docsep_app.queries import exports as queries
from docsep_app.queries.exports import ExportChoices, ExportListing
from docsep_app.queries.jobs import served_queues
from docsep_app.queries.records import WholeList
from docsep_app.services.exports import start_export


class ExportList(WholeList):
    results: list[ExportListing]


class ExportsView(APIView):
    @endpoint("list_exports")
    def get(self, request: Request, id: int) -> ExportList:
        admin = signed_in(request)
        return ExportList(results=queries.of_person(access.project(admin, id, access.ADMINS), admin))

    @endpoint("start_export", status=202)
    def post(self, request: Request, id: int, body: ExportChoices) -> ExportListing:
        admin = signed_in(request)
        return queries.describe(start_export(access.project(admin, id, access.ADMINS), admin, body), served_queues())


class ExportView(APIView):
    @endpoint("download_export")
    def get(self, request: Request, id: int) -> FileResponse:
        job = access.export(signed_in(request), id)
        name = slugify(f"{job.project.name} {job.request['to']}")
        return FileResponse(queries.finished_file(job).open("rb"), as_attachment=True, filename=f"{name}.zip")
