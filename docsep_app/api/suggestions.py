from typing import Annotated

from pydantic import Field
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.stages import Layer
from docsep_app import access
from docsep_app.api.plumbing import Body, endpoint, signed_in
from docsep_app.queries import suggestions as queries
from docsep_app.queries.records import WholeList
from docsep_app.queries.suggestions import LayerModels, Offered
from docsep_app.services import suggestions
from modeling.entry import Preset

SuggestionIds = Annotated[list[Annotated[str, Field(pattern=r"^[a-z0-9-]{1,40}$")]], Field(max_length=50_000)]


class NewSuggester(Body):
    layer: Layer
    preset: Preset = Preset.CPU


class Rejections(Body):
    rejected: SuggestionIds = []
    restored: SuggestionIds = []


class SuggesterList(WholeList):
    results: list[LayerModels]


class SuggestersView(APIView):
    @endpoint("list_suggesters")
    def get(self, request: Request, id: int) -> SuggesterList:
        return SuggesterList(results=queries.layer_models(access.project(signed_in(request), id, access.ADMINS)))

    @endpoint("train_suggester", status=202)
    def post(self, request: Request, id: int, body: NewSuggester) -> SuggesterList:
        project = access.project(admin := signed_in(request), id, access.ADMINS)
        suggestions.start_teaching(project, admin, body.layer, body.preset)
        return SuggesterList(results=queries.layer_models(project))


class SuggestionsView(APIView):
    @endpoint("get_suggestions")
    def get(self, request: Request, id: int) -> Offered:
        return queries.offered(*access.own_work(signed_in(request), id))

    @endpoint("ask_for_suggestions", status=202)
    def post(self, request: Request, id: int) -> Offered:
        work, viewer = access.own_work(signed_in(request), id)
        suggestions.ask(work, viewer)
        return queries.offered(work, viewer)


class RejectionsView(APIView):
    @endpoint("reject_suggestions")
    def post(self, request: Request, id: int, body: Rejections) -> None:
        suggestions.change_rejections(access.own_work(signed_in(request), id)[0], body.rejected, body.restored)
