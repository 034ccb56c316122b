from uuid import UUID

from pydantic import Field
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.edits import Change
from docsep_app import access
from docsep_app.api.plumbing import Body, endpoint, signed_in
from docsep_app.queries import work as queries
from docsep_app.queries.records import Record
from docsep_app.queries.work import WorkDetail
from docsep_app.services import work as services


class NewEdit(Body):
    id: UUID
    changes: list[Change] = Field(min_length=1, max_length=50_000)


class Place(Body):
    position: int = Field(ge=0, lt=2**31)


class Saved(Record):
    revision: int


class WorkView(APIView):
    @endpoint("get_work")
    def get(self, request: Request, id: int) -> WorkDetail:
        return queries.detail(*access.work(signed_in(request), id))


class EditsView(APIView):
    @endpoint("save_edit")
    def post(self, request: Request, id: int, body: NewEdit) -> Saved:
        work, viewer = access.work(signed_in(request), id)
        if not work.is_gold and work.annotator_id != viewer.user_id:
            raise PermissionDenied("Only its annotator can change this work.")
        return Saved(revision=services.apply_edit(work, viewer, body.id, body.changes))


class BookmarkView(APIView):
    @endpoint("set_bookmark")
    def put(self, request: Request, id: int, body: Place) -> None:
        work, viewer = access.work(signed_in(request), id)
        services.set_bookmark(work, viewer.user, body.position)
