from io import BytesIO
from typing import Literal

from django.http import FileResponse
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.formats.writing import Format, export
from docsep_app import access
from docsep_app.api.plumbing import endpoint, signed_in
from docsep_app.queries.graphs import Graph, graph_of
from docsep_app.queries.work import as_document


class GraphView(APIView):
    @endpoint("get_graph")
    def get(self, request: Request, id: int) -> Graph:
        work, _ = access.work(signed_in(request), id)
        return graph_of(work)


class GraphFormat(BaseModel):
    to: Literal["graphml", "graph-json"]


class GraphFileView(APIView):
    @endpoint("download_graph")
    def get(self, request: Request, id: int, query: GraphFormat) -> FileResponse:
        work, _ = access.work(signed_in(request), id)
        files = export([as_document(work)], Format(query.to), meanings=work.document.project.meanings()).files
        ((name, content),) = files.items()
        return FileResponse(BytesIO(content.encode()), as_attachment=True, filename=name)
