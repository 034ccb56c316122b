from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import endpoint, signed_in
from docsep_app.queries.progress import Progress, progress
from docsep_app.queries.tasks import Tasks, tasks


class ProgressView(APIView):
    @endpoint("get_progress")
    def get(self, request: Request, id: int) -> Progress:
        return progress(access.membership(signed_in(request), id, access.ADMINS))


class TasksView(APIView):
    @endpoint("list_tasks")
    def get(self, request: Request, id: int) -> Tasks:
        return tasks(access.membership(signed_in(request), id))
