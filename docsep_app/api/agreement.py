from django.http import HttpResponse
from pydantic import Field
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.agreement.export import EXTENSIONS, TableFormat, table_one
from docsep_app import access
from docsep_app.api.plumbing import endpoint, signed_in
from docsep_app.queries.agreement import Agreement, Cases, Cell, Scope, agreement, cases
from docsep_app.queries.checks import latest_agreement


class CasesPage(Cell):
    page: int = Field(1, ge=1, le=100_000)


class TableChoice(Scope):
    table: TableFormat = TableFormat.CSV


class AgreementView(APIView):
    @endpoint("get_agreement")
    def get(self, request: Request, id: int, query: Scope) -> Agreement:
        return agreement(access.membership(signed_in(request), id, access.REVIEWERS), query)


class CasesView(APIView):
    @endpoint("list_disagreements")
    def get(self, request: Request, id: int, query: CasesPage) -> Cases:
        return cases(access.membership(signed_in(request), id, access.REVIEWERS), query, query.page)


class TableView(APIView):
    @endpoint("export_agreement")
    def get(self, request: Request, id: int, query: TableChoice) -> HttpResponse:
        viewer = access.membership(signed_in(request), id, access.REVIEWERS)
        questions = None if query.first else latest_agreement(viewer.project)
        headers = {
            "Content-Disposition": f'attachment; filename="agreement.{EXTENSIONS[query.table]}"',
            "Cache-Control": "no-store",
        }
        return HttpResponse(
            table_one(agreement(viewer, query).report, questions, query.table), "text/plain", headers=headers
        )
