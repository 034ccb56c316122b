from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import endpoint, signed_in
from docsep_app.queries.graphs import Graph, graph_of


class GraphView(APIView):
    @endpoint("get_graph")
    def get(self, request: Request, id: int) -> Graph:
        return graph_of(access.document_to_review(signed_in(request), id))
