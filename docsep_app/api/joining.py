from pydantic import Field
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.accounts import Credentials, Entrance, sign_in
from docsep_app.api.plumbing import Body, endpoint, signed_in
from docsep_app.models import Role
from docsep_app.queries.accounts import Account
from docsep_app.queries.joining import OpenLink, open_links, usable_link
from docsep_app.queries.records import Record, WholeList
from docsep_app.services import joining


class NewLink(Body):
    role: Role = Role.ANNOTATOR
    places: int = Field(1, ge=1, le=100)


class Token(Body):
    token: str = Field(max_length=200)


class Newcomer(Credentials, Token):
    pass


class LinkList(WholeList):
    results: list[OpenLink]


class Offer(Record):
    project: str
    role: Role


class LinksView(APIView):
    @endpoint("list_join_links")
    def get(self, request: Request, id: int) -> LinkList:
        return LinkList(results=open_links(access.project(signed_in(request), id, access.ADMINS)))

    @endpoint("create_join_link", status=201)
    def post(self, request: Request, id: int, body: NewLink) -> Token:
        admin = access.membership(signed_in(request), id, access.ADMINS)
        return Token(token=joining.create_link(admin, body.role, body.places))


class LinkView(APIView):
    @endpoint("withdraw_join_link")
    def delete(self, request: Request, id: int) -> None:
        access.join_link(signed_in(request), id).delete()


class OfferView(Entrance):
    # A POST, so that the secret is in no address and no log.
    @endpoint("read_join_link")
    def post(self, request: Request, body: Token) -> Offer:
        link = usable_link(body.token)
        return Offer(project=link.project.name, role=Role(link.role))


class NewcomerView(Entrance):
    @endpoint("join_as_newcomer", status=201)
    def post(self, request: Request, body: Newcomer) -> Account:
        return sign_in(request, joining.join_as_newcomer(body.token, body.username, body.password))


class JoinView(APIView):
    @endpoint("join")
    def post(self, request: Request, body: Token) -> None:
        joining.join(body.token, signed_in(request))
