from pydantic import Field
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.accounts import in_person
from docsep_app.api.plumbing import Body, endpoint
from docsep_app.queries.accounts import ListedToken
from docsep_app.queries.records import Record, WholeList
from docsep_app.services.tokens import create_token


class NewToken(Body, str_strip_whitespace=True):
    name: str = Field(min_length=1, max_length=100)
    days: int | None = Field(90, ge=1, le=3650, description="With null, it never expires.")


class TokenList(WholeList):
    results: list[ListedToken]


class Secret(Record):
    token: str


class TokensView(APIView):
    @endpoint("list_tokens")
    def get(self, request: Request) -> TokenList:
        tokens = in_person(request).tokens.order_by("-pk")
        return TokenList(results=[ListedToken.model_validate(token, from_attributes=True) for token in tokens])

    @endpoint("create_token", status=201)
    def post(self, request: Request, body: NewToken) -> Secret:
        return Secret(token=create_token(in_person(request), body.name, body.days))


class TokenView(APIView):
    @endpoint("revoke_token")
    def delete(self, request: Request, id: int) -> None:
        access.token(in_person(request), id).delete()
