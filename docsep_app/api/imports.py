from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.errors import InputError
from docsep_app import access
from docsep_app.api.plumbing import Body, Confirmable, Consequences, endpoint, signed_in
from docsep_app.queries import imports as queries
from docsep_app.queries.imports import Import, ImportDetail, StagedPage, StagedText
from docsep_app.queries.jobs import served_queues
from docsep_app.queries.records import WholeList
from docsep_app.services import confirming, previews
from docsep_app.services.confirming import ImportChoices

_FORM = {
    "type": "object",
    "required": ["files"],
    "properties": {
        "files": {"type": "array", "items": {"type": "string", "format": "binary"}},
        "paths": {"type": "array", "items": {"type": "string"}, "description": "Each file's name with its folders."},
        "contract": {"type": "boolean", "description": "Keep a raw text's first 2,500 words, without the definitions."},
        "text_column": {"type": "string", "description": "For tables whose text column has an unusual name."},
    },
}


class _ReadingOptions(BaseModel):
    contract: bool = False
    text_column: str = Field("", max_length=200)


class Articles(Body):
    titles: list[str] = Field(min_length=1, max_length=5000)
    language: str = Field("en", pattern=r"^[a-z-]{2,30}$")


class Confirmation(ImportChoices, Confirmable):
    pass


class WhichPage(BaseModel):
    page: int = Field(1, ge=1)
    by_folder: int = Field(0, ge=0, le=1)


class Skipping(Body):
    skipped: bool


class NewCut(Body):
    left_out: list[tuple[int, int]] = Field(max_length=1000)
    end: int | None = Field(None, ge=1, description="Without it, the last sentence end within 2,500 kept words.")


class ImportList(WholeList):
    results: list[Import]


class ImportsView(APIView):
    parser_classes = [MultiPartParser]

    @endpoint("list_imports")
    def get(self, request: Request, id: int) -> ImportList:
        return ImportList(results=queries.recent(access.project(signed_in(request), id, access.ADMINS)))

    @extend_schema(request={"multipart/form-data": _FORM})
    @endpoint("upload", status=202)
    def post(self, request: Request, id: int) -> Import:
        project = access.project(signed_in(request), id, access.ADMINS)
        files = request.FILES.getlist("files")
        names = request.POST.getlist("paths") or [str(file.name) for file in files]
        if len(names) != len(files):
            raise InputError(f"There are {len(files)} files but {len(names)} paths. Give one path for each file.")
        options = _ReadingOptions.model_validate(request.POST.dict())
        upload = previews.start_upload(project, signed_in(request), zip(names, files, strict=True), **dict(options))
        return queries.describe(upload, served_queues())


class ArticlesView(APIView):
    @endpoint("fetch_articles", status=202)
    def post(self, request: Request, id: int, body: Articles) -> Import:
        project = access.project(signed_in(request), id, access.ADMINS)
        return queries.describe(previews.start_fetching(project, signed_in(request), **dict(body)), served_queues())


class ImportView(APIView):
    @endpoint("get_import")
    def get(self, request: Request, id: int) -> ImportDetail:
        return queries.detail(access.upload(signed_in(request), id))

    @endpoint("confirm_import")
    def post(self, request: Request, id: int, body: Confirmation) -> Consequences:
        admin = signed_in(request)
        return Consequences(to_accept=confirming.confirm(access.upload(admin, id), admin, body, body.accepted) or None)

    @endpoint("discard_import")
    def delete(self, request: Request, id: int) -> None:
        previews.discard(access.upload(signed_in(request), id))


class StagedListView(APIView):
    @endpoint("list_staged")
    def get(self, request: Request, id: int, query: WhichPage) -> StagedPage:
        return queries.staged_page(access.upload(signed_in(request), id), query.page, bool(query.by_folder))


class StagedView(APIView):
    @endpoint("get_staged")
    def get(self, request: Request, id: int) -> StagedText:
        return queries.staged_text(access.staged_document(signed_in(request), id))

    @endpoint("skip_staged")
    def put(self, request: Request, id: int, body: Skipping) -> None:
        previews.set_skipped(access.staged_document(signed_in(request), id), body.skipped)


class CutView(APIView):
    @endpoint("correct_cut")
    def put(self, request: Request, id: int, body: NewCut) -> None:
        previews.correct_cut(access.staged_document(signed_in(request), id), body.left_out, body.end)
