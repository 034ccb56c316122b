from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.errors import InputError
from docsep_app import access
from docsep_app.api.plumbing import Id, endpoint, signed_in
from docsep_app.queries import imports as queries
from docsep_app.queries.imports import Import
from docsep_app.queries.jobs import served_queues
from docsep_app.queries.records import Record
from docsep_app.services import imports

_FORM = {
    "type": "object",
    "required": ["files"],
    "properties": {
        "files": {"type": "array", "items": {"type": "string", "format": "binary"}},
        "paths": {"type": "array", "items": {"type": "string"}, "description": "Each file's name with its folders."},
        "annotator": {"type": "integer", "description": "The user whose work this is. Without one, it is gold."},
        "stages": {"type": "integer", "description": "How many stages gold is for. Without it, all of them."},
    },
}


class _Owner(BaseModel):
    annotator: Id | None
    stages: int | None = Field(ge=1, le=3)


class ImportList(Record):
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
        owner = _Owner.model_validate({name: request.POST.get(name) or None for name in _Owner.model_fields})
        named = list(zip(names, files, strict=True))
        job = imports.start_import(project, signed_in(request), named, owner.annotator, owner.stages)
        return queries.describe(job, served_queues())
