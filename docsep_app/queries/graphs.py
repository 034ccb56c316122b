from annotation.graph.description import DescribedGraph, describe_graph
from docsep_app.models import Work
from docsep_app.queries.work import as_document


class Graph(DescribedGraph):
    revision: int


def graph_of(work: Work) -> Graph:
    described = describe_graph(as_document(work), work.document.project.meanings(), with_implied=False)
    return Graph(revision=work.revision, **dict(described))
