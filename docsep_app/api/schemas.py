from pydantic import Field
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.schema import Name, Schema
from docsep_app import access
from docsep_app.api.plumbing import Confirmable, Consequences, endpoint, signed_in
from docsep_app.queries.schemas import SchemaInUse, schema_in_use
from docsep_app.services.schemas import change_schema


class NewSchema(Confirmable):
    before: Schema
    after: Schema
    span_moves: dict[str, Name] = Field({}, description="By old type: the type that its spans take.")
    link_moves: dict[str, Name] = Field({}, description="By old label: the label that its links take.")


class SchemaView(APIView):
    @endpoint("get_types")
    def get(self, request: Request, id: int) -> SchemaInUse:
        return schema_in_use(access.project(signed_in(request), id, access.ADMINS))

    @endpoint("change_types")
    def put(self, request: Request, id: int, body: NewSchema) -> Consequences:
        project = access.project(signed_in(request), id, access.ADMINS)
        waiting = change_schema(project, body.before, body.after, body.span_moves, body.link_moves, body.accepted)
        return Consequences(to_accept=waiting or None)
