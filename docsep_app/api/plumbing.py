"""Joins Django REST framework to pydantic records, and gives every error one shape: {"detail": message}."""

from collections.abc import Callable
from functools import wraps
from typing import IO, Annotated, Any, cast, get_type_hints

from django.core import exceptions as django_errors
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.edits import EditConflict, Locked
from annotation.errors import InputError, describe_validation_error
from docsep_app.models import User

MAX_JSON_BYTES = 20_000_000

Id = Annotated[int, Field(ge=1, lt=2**63)]
Ids = Annotated[list[Id], Field(min_length=1, max_length=10_000)]
Share = Annotated[float, Field(ge=0.001, le=1, description="The share of the questions that is scored.")]
StageNumber = Annotated[int, Field(ge=0, le=2)]


class Body(BaseModel, extra="forbid"):
    """The base of everything that the API receives."""


class Confirmable(Body):
    """A write that may have consequences. It happens only when `accepted` repeats the reply's `to_accept`."""

    accepted: list[str] | None = None


class Consequences(BaseModel):
    to_accept: list[str] | None  # none, once the write has happened


class SessionCookieAuthentication(SessionAuthentication):
    def authenticate_header(self, request: Request) -> str:
        # With a header to send, the refusal is 401, which tells "sign in" from "not allowed".
        return "Session"


class _SessionCookieScheme(SessionScheme):
    target_class = "docsep_app.api.plumbing.SessionCookieAuthentication"


class JsonParser(BaseParser):
    """Unlike the stock parser, this has a size limit and refuses text that is not valid Unicode."""

    media_type = "application/json"

    def parse(self, stream: IO[bytes], media_type: str | None = None, parser_context: Any = None) -> Any:
        content = stream.read(MAX_JSON_BYTES + 1)
        if len(content) > MAX_JSON_BYTES:
            raise ParseError(f"The request is larger than the limit of {MAX_JSON_BYTES // 10**6} MB.")
        try:
            return from_json(content, allow_inf_nan=False)
        except ValueError as error:
            raise ParseError(f"The request is not valid JSON: {error}.") from error


def signed_in(request: Request) -> User:
    return cast(User, request.user)


def endpoint(name: str, status: int = 200) -> Callable[[Callable[..., Any]], Any]:
    """Validates the arguments named `body` and `query`, sends the result, and describes both for OpenAPI."""

    def decorate(method: Callable[..., Any]) -> Any:
        hints = get_type_hints(method)
        body_type, query_type, reply_type = hints.get("body"), hints.get("query"), hints["return"]

        @wraps(method)
        def handle(view: Any, request: Request, **arguments: Any) -> HttpResponseBase:
            if body_type:
                arguments["body"] = body_type.model_validate(request.data)
            if query_type:
                arguments["query"] = query_type.model_validate(request.query_params.dict())
            result = method(view, request, **arguments)
            if isinstance(result, HttpResponseBase):
                return result
            if result is None:
                return Response(status=204)
            # A stored copy would be out of date, and would outlive the login in a shared browser.
            headers = {"Cache-Control": "no-store"}
            return HttpResponse(result.model_dump_json(), "application/json", status, headers=headers)

        responses: dict[Any, Any] = {204: None}
        if issubclass(reply_type, BaseModel):
            responses = {status: reply_type}
        elif issubclass(reply_type, HttpResponseBase):
            responses = {(status, "application/octet-stream"): OpenApiTypes.BINARY}
        query_fields = query_type.model_fields if query_type else {}
        parameters = [
            OpenApiParameter(key, int if field.annotation in (int, int | None) else str)
            for key, field in query_fields.items()
        ]
        return extend_schema(operation_id=name, request=body_type, responses=responses, parameters=parameters)(handle)

    return decorate


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    # Imported here, because REST framework's views load this module through the settings.
    from rest_framework.views import exception_handler

    match error:
        case Locked():
            return Response({"detail": str(error)}, 423)
        case EditConflict():
            return Response({"detail": str(error)}, 409)
        case InputError():
            return Response({"detail": str(error)}, 400)
        case ValidationError():
            return Response({"detail": describe_validation_error(error)}, 400)
        case django_errors.ValidationError():
            return Response({"detail": " ".join(error.messages)}, 400)
        case django_errors.TooManyFilesSent() | django_errors.TooManyFieldsSent():
            return Response({"detail": "That is too many files at once. Upload them in several parts."}, 413)
        case Http404():
            return Response({"detail": "This does not exist, or you do not have access to it."}, 404)
    return exception_handler(error, context)
