from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import endpoint, signed_in
from docsep_app.queries import documents as queries
from docsep_app.queries.documents import DocumentFilter, DocumentPage
from docsep_app.services import documents


class DocumentsView(APIView):
    @endpoint("list_documents")
    def get(self, request: Request, id: int, query: DocumentFilter) -> DocumentPage:
        return queries.page(access.membership(signed_in(request), id), query)


class DocumentView(APIView):
    @endpoint("delete_document")
    def delete(self, request: Request, id: int) -> None:
        documents.delete_document(access.document(signed_in(request), id, access.ADMINS))
