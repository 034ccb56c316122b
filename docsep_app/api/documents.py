from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import Body, Id, endpoint, signed_in
from docsep_app.queries import documents as queries
from docsep_app.queries.documents import DocumentPage, Stage
from docsep_app.queries.records import Record
from docsep_app.services import documents


class DocumentFilter(BaseModel):
    page: int = Field(1, ge=1)
    search: str = Field("", max_length=200)
    stage: Stage | None = None


class NewAssignments(Body):
    documents: list[Id] = Field(min_length=1, max_length=10_000)
    annotators: list[Id] = Field(min_length=1, max_length=1000, description="User ids.")
    per_document: int = Field(2, ge=1, le=10)


class AssignmentCount(Record):
    added: int


class DocumentsView(APIView):
    @endpoint("list_documents")
    def get(self, request: Request, id: int, query: DocumentFilter) -> DocumentPage:
        return queries.page(access.membership(signed_in(request), id), query.page, query.search.strip(), query.stage)


class DocumentView(APIView):
    @endpoint("delete_document")
    def delete(self, request: Request, id: int) -> None:
        documents.delete_document(access.document(signed_in(request), id, access.ADMINS))


class AssignmentsView(APIView):
    @endpoint("assign", status=201)
    def post(self, request: Request, id: int, body: NewAssignments) -> AssignmentCount:
        project = access.project(signed_in(request), id, access.ADMINS)
        return AssignmentCount(added=documents.assign(project, body.documents, body.annotators, body.per_document))
