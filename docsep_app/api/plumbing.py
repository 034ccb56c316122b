"""Joins Django REST framework to pydantic records."""

from collections.abc import Callable
from functools import wraps
from typing import IO, Annotated, Any, cast, get_type_hints

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field
from pydantic_core import from_json
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.text import holds_nul
from docsep_app.api.auditing import action_logger
from docsep_app.api.errors import ErrorReply
from docsep_app.models import User
from docsep_app.queries.records import WholeList, page_count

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


class Paging(BaseModel):
    page: int = Field(1, ge=1, lt=2**31)
    page_size: int = Field(100, ge=1, le=1000)

    @property
    def rows(self) -> slice:
        return slice((self.page - 1) * self.page_size, self.page * self.page_size)

    def sizes(self, count: int) -> dict[str, int]:
        return {"count": count, "pages": page_count(count, self.page_size)}


class JsonParser(BaseParser):
    """Unlike the stock parser, this has a size limit and refuses text that is not valid Unicode."""

    media_type = "application/json"

    def parse(self, stream: IO[bytes], media_type: str | None = None, parser_context: Any = None) -> Any:
        content = stream.read(MAX_JSON_BYTES + 1)
        if len(content) > MAX_JSON_BYTES:
            raise ParseError(f"The request is larger than the limit of {MAX_JSON_BYTES // 10**6} MB.")
        if holds_nul(content):
            raise ParseError("The request holds a NUL character.")
        try:
            return from_json(content, allow_inf_nan=False)
        except ValueError as error:
            raise ParseError(f"The request is not valid JSON: {error}.") from error


def signed_in(request: Request) -> User:
    return cast(User, request.user)


def endpoint(name: str, status: int = 200) -> Callable[[Callable[..., Any]], Any]:
    """Validates the arguments named `body` and `query`, sends the result, and describes both for OpenAPI.

    Lists are cut into pages, and what an admin does is logged.
    """

    def decorate(method: Callable[..., Any]) -> Any:
        hints = get_type_hints(method)
        body_type, query_type, reply_type = hints.get("body"), hints.get("query"), hints["return"]
        is_whole_list = issubclass(reply_type, WholeList)

        @wraps(method)
        def handle(view: Any, request: Request, **arguments: Any) -> HttpResponseBase:
            if "%00" in request.get_full_path():
                raise ParseError("The address holds a NUL character.")
            if body_type:
                arguments["body"] = body_type.model_validate(request.data)
            if query_type:
                arguments["query"] = query_type.model_validate(request.query_params.dict())
            paging = Paging.model_validate(request.query_params.dict()) if is_whole_list else None
            log = action_logger(name, request, arguments, is_download=issubclass(reply_type, HttpResponseBase))
            result = method(view, request, **arguments)
            if not (isinstance(result, Consequences) and result.to_accept is not None):
                log()
            if paging:
                result = result.model_copy(
                    update={"results": result.results[paging.rows], **paging.sizes(len(result.results))}
                )
            response = _as_response(result, status)
            # A stored copy would be out of date, and would outlive the login in a shared browser.
            response["Cache-Control"] = "no-store"
            return response

        responses: dict[Any, Any] = {204: None}
        if issubclass(reply_type, BaseModel):
            responses = {status: reply_type}
        elif issubclass(reply_type, HttpResponseBase):
            responses = {(status, "application/octet-stream"): OpenApiTypes.BINARY}
        parameters = [*_parameters(query_type), *_parameters(Paging if is_whole_list else None)]
        responses |= dict.fromkeys(("4XX", "5XX"), ErrorReply)
        return extend_schema(operation_id=name, request=body_type, responses=responses, parameters=parameters)(handle)

    return decorate


def _as_response(result: BaseModel | HttpResponseBase | None, status: int) -> HttpResponseBase:
    if isinstance(result, BaseModel):
        return HttpResponse(result.model_dump_json(), "application/json", status)
    return result or Response(status=204)


def _parameters(query_type: type[BaseModel] | None) -> list[OpenApiParameter]:
    return [
        OpenApiParameter(
            key,
            int if field.annotation in (int, int | None) else str,
            required=field.is_required(),
            description=field.description or "",
        )
        for key, field in (query_type.model_fields if query_type else {}).items()
    ]
