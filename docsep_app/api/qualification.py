from typing import Literal

from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.assignments import GivenWork
from docsep_app.api.plumbing import Body, Ids, StageNumber, endpoint, signed_in
from docsep_app.models import Attempt, Purpose
from docsep_app.queries.grades import Feedback, feedback
from docsep_app.queries.qualification import Qualification, overview
from docsep_app.services import qualification


class ForStage(Body):
    stage: StageNumber


class NewPurpose(ForStage):
    documents: Ids
    purpose: Purpose


class Ruling(ForStage):
    outcome: Literal["waived", "revoked", "retake"]


class QualificationView(APIView):
    @endpoint("get_qualification")
    def get(self, request: Request, id: int) -> Qualification:
        return overview(access.project(signed_in(request), id, access.ADMINS))

    @endpoint("set_purpose")
    def put(self, request: Request, id: int, body: NewPurpose) -> None:
        project = access.project(signed_in(request), id, access.ADMINS)
        qualification.set_purpose(project, body.documents, body.purpose, body.stage)


class ExerciseView(APIView):
    @endpoint("start_exercise")
    def post(self, request: Request, id: int, body: ForStage) -> GivenWork:
        return GivenWork(work=qualification.start_next(access.membership(signed_in(request), id), body.stage).pk)


class RulingView(APIView):
    @endpoint("rule_on_qualification")
    def post(self, request: Request, id: int, body: Ruling) -> None:
        qualification.rule(access.member(signed_in(request), id), body.stage, Attempt.Outcome(body.outcome))


class FeedbackView(APIView):
    @endpoint("get_feedback")
    def get(self, request: Request, id: int) -> Feedback:
        work, viewer = access.graded_work(signed_in(request), id)
        return feedback(work, viewer.project)
