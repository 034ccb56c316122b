from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import endpoint, signed_in
from docsep_app.services import jobs


class CancelView(APIView):
    @endpoint("cancel_job")
    def post(self, request: Request, id: int) -> None:
        jobs.cancel(access.job(signed_in(request), id))


class RetryView(APIView):
    @endpoint("retry_job")
    def post(self, request: Request, id: int) -> None:
        jobs.retry(access.job(signed_in(request), id))
