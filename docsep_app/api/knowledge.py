from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import Id, endpoint, signed_in
from docsep_app.queries import knowledge as queries
from docsep_app.queries.jobs import served_queues
from docsep_app.queries.knowledge import KnowledgeListing
from docsep_app.queries.records import WholeList
from docsep_app.services import knowledge
from modeling.data.events import Event
from modeling.knowledge.searching import KnowledgeSearch, search

_FORM = {
    "type": "object",
    "properties": {
        "files": {"type": "array", "items": {"type": "string", "format": "binary"}},
        "name": {"type": "string"},
        "dataset": {"type": "integer", "description": "Also take this dataset's training graphs."},
    },
}


class _Choices(BaseModel):
    name: str = Field("", max_length=200)
    dataset: Id | None = None


class WhichEvent(BaseModel, str_max_length=1000):
    verb: str
    subject: str = ""
    object: str = ""
    indirect: str = ""


class KnowledgeList(WholeList):
    results: list[KnowledgeListing]


class KnowledgeBasesView(APIView):
    parser_classes = [MultiPartParser]

    @endpoint("list_knowledge")
    def get(self, request: Request, id: int) -> KnowledgeList:
        return KnowledgeList(results=queries.of_project(access.project(signed_in(request), id, access.ADMINS)))

    @extend_schema(request={"multipart/form-data": _FORM})
    @endpoint("add_knowledge", status=202)
    def post(self, request: Request, id: int) -> KnowledgeListing:
        admin = signed_in(request)
        project, choices = access.project(admin, id, access.ADMINS), _Choices.model_validate(request.POST.dict())
        dataset = access.dataset_in(project, choices.dataset) if choices.dataset else None
        files = [(str(file.name), file) for file in request.FILES.getlist("files")]
        return queries.listing(knowledge.start_indexing(project, admin, files, choices.name, dataset), served_queues())


class KnowledgeBaseView(APIView):
    @endpoint("reindex_knowledge")
    def post(self, request: Request, id: int) -> None:
        knowledge.reindex(access.knowledge_base(signed_in(request), id))

    @endpoint("delete_knowledge")
    def delete(self, request: Request, id: int) -> None:
        knowledge.delete(access.knowledge_base(signed_in(request), id))


class SearchView(APIView):
    @endpoint("search_knowledge")
    def get(self, request: Request, id: int, query: WhichEvent) -> KnowledgeSearch:
        return search(queries.finished_folder(access.knowledge_base(signed_in(request), id)), Event(**dict(query)))
