from pydantic import Field
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.stages import Stage
from docsep_app import access
from docsep_app.api.plumbing import Body, Confirmable, Consequences, Ids, StageNumber, endpoint, signed_in
from docsep_app.services import stages


class StagesChange(Body):
    before: list[Stage] = Field(max_length=3)
    after: list[Stage] = Field(max_length=3)


class Reopening(Confirmable):
    documents: Ids
    stage: StageNumber


class StagesView(APIView):
    @endpoint("change_stages")
    def put(self, request: Request, id: int, body: StagesChange) -> None:
        stages.change_stages(access.project(signed_in(request), id, access.ADMINS), body.before, body.after)


class ReopeningView(APIView):
    @endpoint("reopen_stage")
    def post(self, request: Request, id: int, body: Reopening) -> Consequences:
        viewer = access.membership(signed_in(request), id, access.REVIEWERS)
        return Consequences(to_accept=stages.reopen_stage(viewer, body.documents, body.stage, body.accepted))


class ClosingView(APIView):
    @endpoint("keep_gold")
    def post(self, request: Request, id: int) -> None:
        stages.keep_gold(access.document_to_review(signed_in(request), id))
