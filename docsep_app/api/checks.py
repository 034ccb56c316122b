from typing import Literal

from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.questions.checking import SEVERAL
from docsep_app import access
from docsep_app.api.plumbing import Body, Id, endpoint, signed_in
from docsep_app.queries import checks as queries
from docsep_app.queries import datasets
from docsep_app.queries.checks import CheckListing, CheckReport, Conflict, Turn
from docsep_app.queries.datasets import DatasetDetail
from docsep_app.queries.jobs import served_queues
from docsep_app.queries.records import WholeList
from docsep_app.services import checks


class Checkers(Body):
    checkers: list[Id] = Field(min_length=2, max_length=2, description="User ids.")


class NewCheck(Checkers):
    split: Literal["validation", "test"] = "test"
    size: int | None = Field(None, ge=1, description="Of a random sample. Without it, the whole split is checked.")


class WhichTurn(BaseModel):
    back: int = Field(0, ge=0, le=1)


class NewAnswer(Body):
    question: Id
    choice: int = Field(ge=0)
    several: bool = False


class Verdict(Body):
    verdict: int = Field(ge=SEVERAL, description="The right option, or -1 if several are.")


class CheckList(WholeList):
    results: list[CheckListing]


class ChecksView(APIView):
    @endpoint("list_checks")
    def get(self, request: Request, id: int) -> CheckList:
        user = signed_in(request)
        return CheckList(results=queries.of_project(access.project(user, id, access.REVIEWERS), user))


class NewCheckView(APIView):
    @endpoint("start_check", status=201)
    def post(self, request: Request, id: int, body: NewCheck) -> CheckListing:
        admin = signed_in(request)
        return queries.listing(
            checks.start_check(access.dataset(admin, id), body.split, body.size, body.checkers), admin
        )


class CheckView(APIView):
    @endpoint("get_check")
    def get(self, request: Request, id: int) -> CheckReport:
        return queries.check_report(access.checking_to_review(signed_in(request), id), signed_in(request))

    @endpoint("change_checkers")
    def put(self, request: Request, id: int, body: Checkers) -> None:
        checks.change_checkers(access.checking(signed_in(request), id, access.ADMINS), body.checkers)

    @endpoint("delete_check")
    def delete(self, request: Request, id: int) -> None:
        checks.delete_check(access.checking(signed_in(request), id, access.ADMINS))


class AnswersView(APIView):
    @endpoint("get_turn")
    def get(self, request: Request, id: int, query: WhichTurn) -> Turn:
        user = signed_in(request)
        return queries.turn(access.checking_to_answer(user, id), user, bool(query.back))

    @endpoint("answer_question")
    def post(self, request: Request, id: int, body: NewAnswer) -> Turn:
        user = signed_in(request)
        checking = access.checking_to_answer(user, id)
        checks.answer(checking, user, body.question, body.choice, body.several)
        return queries.turn(checking, user, back=False)


class OutcomeView(APIView):
    @endpoint("publish_check", status=202)
    def post(self, request: Request, id: int) -> DatasetDetail:
        admin = signed_in(request)
        return datasets.detail(checks.publish(access.checking(admin, id, access.ADMINS), admin), served_queues())


class ConflictView(APIView):
    @endpoint("get_conflict")
    def get(self, request: Request, id: int) -> Conflict:
        return queries.conflict(access.question_to_settle(signed_in(request), id))

    @endpoint("settle_conflict")
    def put(self, request: Request, id: int, body: Verdict) -> None:
        checks.settle(access.question_to_settle(signed_in(request), id), signed_in(request), body.verdict)
