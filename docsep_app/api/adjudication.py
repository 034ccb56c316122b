from typing import Annotated

from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.adjudication.merging import WrittenLink, WrittenSpan
from annotation.errors import InputError
from docsep_app import access
from docsep_app.api.plumbing import Body, Confirmable, Consequences, StageNumber, endpoint, signed_in
from docsep_app.queries import adjudication as queries
from docsep_app.queries.adjudication import Adjudication
from docsep_app.queries.sources import Sources, sources_of
from docsep_app.services import adjudication

_Key = Annotated[str, Field(min_length=1, max_length=32)]


class AtStage(BaseModel):
    stage: int | None = Field(None, ge=0)


class NewDecisions(Body):
    stage: StageNumber
    choices: dict[_Key, _Key | WrittenSpan | WrittenLink | None] = Field(
        max_length=100_000,
        description='By item: a version, "reject" ("overrule" if all agree), a new answer, or null to undecide.',
    )


class NewGold(Confirmable):
    stage: StageNumber


class Gold(Consequences):
    work: int | None


class AdjudicationView(APIView):
    @endpoint("get_adjudication")
    def get(self, request: Request, id: int, query: AtStage) -> Adjudication:
        user = signed_in(request)
        return queries.detail(access.document_to_review(user, id), query.stage, user.pk)


class DecisionsView(APIView):
    @endpoint("decide")
    def post(self, request: Request, id: int, body: NewDecisions) -> None:
        user = signed_in(request)
        adjudication.decide(access.document_to_review(user, id), body.stage, user, body.choices)


class GoldView(APIView):
    @endpoint("make_gold")
    def post(self, request: Request, id: int, body: NewGold) -> Gold:
        user = signed_in(request)
        result = adjudication.make_gold(access.document_to_review(user, id), body.stage, user, body.accepted)
        return Gold(to_accept=result, work=None) if isinstance(result, list) else Gold(to_accept=None, work=result.pk)


class SourcesView(APIView):
    @endpoint("get_sources")
    def get(self, request: Request, id: int) -> Sources:
        work, _ = access.work(signed_in(request), id)
        if not work.is_gold:
            raise InputError("Only gold has sources. For anyone's own work, see its history.")
        return sources_of(work)
