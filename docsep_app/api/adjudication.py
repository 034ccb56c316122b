from typing import Annotated

from pydantic import Field
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import Body, endpoint, signed_in
from docsep_app.queries import adjudication as queries
from docsep_app.queries.adjudication import Adjudication
from docsep_app.queries.records import Record
from docsep_app.services import adjudication

_Key = Annotated[str, Field(min_length=1, max_length=32)]


class NewDecisions(Body):
    choices: dict[_Key, _Key | None] = Field(
        max_length=100_000, description='By item: the accepted version, "reject", or null to undecide.'
    )


class Gold(Record):
    work: int


class AdjudicationView(APIView):
    @endpoint("get_adjudication")
    def get(self, request: Request, id: int) -> Adjudication:
        return queries.detail(access.document_to_review(signed_in(request), id))


class DecisionsView(APIView):
    @endpoint("decide")
    def post(self, request: Request, id: int, body: NewDecisions) -> None:
        adjudication.decide(access.document_to_review(signed_in(request), id), signed_in(request), body.choices)


class GoldView(APIView):
    @endpoint("make_gold")
    def post(self, request: Request, id: int) -> Gold:
        document = access.document_to_review(signed_in(request), id)
        return Gold(work=adjudication.make_gold(document, signed_in(request)).pk)
