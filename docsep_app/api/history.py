from pydantic import Field
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import Body, endpoint, signed_in
from docsep_app.queries.history import History, Revision, at_revision, history


class Earlier(Body):
    before: int | None = Field(None, ge=1)


class AtRevision(Body):
    revision: int | None = Field(None, ge=0)


class HistoryView(APIView):
    @endpoint("get_history")
    def get(self, request: Request, id: int, query: Earlier) -> History:
        return history(*access.work(signed_in(request), id), query.before)


class AnnotationsView(APIView):
    @endpoint("get_annotations")
    def get(self, request: Request, id: int, query: AtRevision) -> Revision:
        work, _ = access.work(signed_in(request), id)
        return at_revision(work, query.revision)
