from pydantic import Field
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import Body, Id, Ids, endpoint, signed_in
from docsep_app.queries.records import Record
from docsep_app.services import assignments


class NewAssignments(Body):
    documents: Ids
    annotators: list[Id] = Field(min_length=1, max_length=1000, description="User ids.")


class NewAnnotator(Body):
    annotator: Id


class AssignmentCount(Record):
    added: int


class GivenWork(Record):
    work: int


class AssignmentsView(APIView):
    @endpoint("assign", status=201)
    def post(self, request: Request, id: int, body: NewAssignments) -> AssignmentCount:
        project = access.project(signed_in(request), id, access.ADMINS)
        return AssignmentCount(added=assignments.assign(project, body.documents, body.annotators))


class NextDocumentView(APIView):
    @endpoint("take_next")
    def post(self, request: Request, id: int) -> GivenWork:
        return GivenWork(work=assignments.take_next(access.membership(signed_in(request), id)).pk)


class AssignmentView(APIView):
    @endpoint("reassign")
    def put(self, request: Request, id: int, body: NewAnnotator) -> GivenWork:
        return GivenWork(work=assignments.reassign(access.work_to_manage(signed_in(request), id), body.annotator).pk)

    @endpoint("unassign")
    def delete(self, request: Request, id: int) -> None:
        assignments.unassign(access.work_to_manage(signed_in(request), id))
