from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import Paging, endpoint, signed_in
from docsep_app.queries import oversight
from docsep_app.queries.jobs import JobState, served_queues, state_of
from docsep_app.queries.oversight import ListedJob, ListedWorker
from docsep_app.queries.records import Page
from docsep_app.services import jobs


class JobPage(Page):
    workers: list[ListedWorker]
    results: list[ListedJob]


class JobsView(APIView):
    @endpoint("list_jobs")
    def get(self, request: Request, query: Paging) -> JobPage:
        own = access.jobs(signed_in(request))
        return JobPage(
            workers=oversight.workers(), results=oversight.listed_jobs(own, query.rows), **query.sizes(own.count())
        )


class JobView(APIView):
    @endpoint("get_job")
    def get(self, request: Request, id: int) -> JobState:
        return state_of(access.job(signed_in(request), id), served_queues())


class CancelView(APIView):
    @endpoint("cancel_job")
    def post(self, request: Request, id: int) -> None:
        jobs.cancel(access.job(signed_in(request), id))


class RetryView(APIView):
    @endpoint("retry_job")
    def post(self, request: Request, id: int) -> None:
        jobs.retry(access.job(signed_in(request), id))
