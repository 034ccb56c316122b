from pydantic import Field
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import Body, endpoint, signed_in
from docsep_app.services import submissions


class Remark(Body, str_strip_whitespace=True):
    text: str = Field(min_length=1, max_length=5000)


class SubmissionView(APIView):
    @endpoint("submit_work")
    def post(self, request: Request, id: int) -> None:
        submissions.submit(*access.own_work(signed_in(request), id))

    @endpoint("reopen_work")
    def delete(self, request: Request, id: int) -> None:
        submissions.reopen(*access.own_work(signed_in(request), id))


class ReturnView(APIView):
    @endpoint("send_back")
    def post(self, request: Request, id: int, body: Remark) -> None:
        work, viewer = access.work(signed_in(request), id)
        submissions.send_back(work, access.membership(viewer.user, viewer.project_id, access.REVIEWERS), body.text)


class SkipView(APIView):
    @endpoint("skip")
    def post(self, request: Request, id: int, body: Remark) -> None:
        work, _ = access.own_work(signed_in(request), id)
        submissions.skip(work, body.text)
