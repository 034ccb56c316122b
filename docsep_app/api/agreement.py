from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import endpoint, signed_in
from docsep_app.queries.agreement import Agreement, agreement


class AgreementView(APIView):
    @endpoint("get_agreement")
    def get(self, request: Request, id: int) -> Agreement:
        return agreement(access.membership(signed_in(request), id, access.REVIEWERS))
