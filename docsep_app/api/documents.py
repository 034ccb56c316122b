from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import endpoint, signed_in
from docsep_app.queries import documents as queries
from docsep_app.queries.documents import DocumentPage, DocumentStatus
from docsep_app.services import documents


class DocumentFilter(BaseModel):
    page: int = Field(1, ge=1)
    search: str = Field("", max_length=200)
    status: DocumentStatus | None = None
    stage: int | None = Field(None, ge=0, le=2)


class DocumentsView(APIView):
    @endpoint("list_documents")
    def get(self, request: Request, id: int, query: DocumentFilter) -> DocumentPage:
        viewer = access.membership(signed_in(request), id)
        return queries.page(viewer, query.page, query.search.strip(), query.status, query.stage)


class DocumentView(APIView):
    @endpoint("delete_document")
    def delete(self, request: Request, id: int) -> None:
        documents.delete_document(access.document(signed_in(request), id, access.ADMINS))
