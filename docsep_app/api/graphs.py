from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import endpoint, signed_in
from docsep_app.queries.graphs import Graph, graph_of


class GraphView(APIView):
    @endpoint("get_graph")
    def get(self, request: Request, id: int) -> Graph:
        work, _ = access.work(signed_in(request), id)
        return graph_of(work)
