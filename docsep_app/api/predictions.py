from typing import Annotated

from pydantic import Field
from rest_framework.request import Request
from rest_framework.views import APIView

from docsep_app import access
from docsep_app.api.plumbing import Body, Id, endpoint, signed_in
from docsep_app.models import Document, Job
from docsep_app.queries.jobs import JobState, served_queues, state_of
from docsep_app.queries.records import Record
from docsep_app.services import predictions
from modeling.prediction import NextEvents


class NewPrediction(Body):
    document: Id
    chain: list[Annotated[str, Field(max_length=1000)]] = Field(
        [], max_length=100, description="Events by id or by their words. With none, the first four of the text."
    )


class PredictionState(Record):
    job: JobState
    text: str  # once there is a result
    result: NextEvents | None


def _state(job: Job, document: Document) -> PredictionState:
    return PredictionState(
        job=state_of(job, served_queues()), text=document.text if job.result else "", result=job.result
    )


class PredictionsView(APIView):
    @endpoint("start_prediction", status=202)
    def post(self, request: Request, id: int, body: NewPrediction) -> PredictionState:
        run = access.run(admin := signed_in(request), id)
        document = access.document_to_review(admin, body.document)
        return _state(predictions.start_prediction(run, admin, document, body.chain), document)


class PredictionView(APIView):
    @endpoint("get_prediction")
    def get(self, request: Request, id: int) -> PredictionState:
        return _state(*access.prediction(signed_in(request), id))
