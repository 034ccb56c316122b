"""Gives every error one shape: {"detail": message}."""

import logging
from typing import Any

from django.core import exceptions as django_errors
from django.db import DataError, connection
from django.http import Http404, HttpRequest, JsonResponse
from pydantic import BaseModel, ValidationError
from rest_framework.response import Response

from annotation.edits import EditConflict, Locked
from annotation.errors import InputError, describe_validation_error
from docsep_app.outages import Unavailable, describe_outage, is_disk_full

logger = logging.getLogger(__name__)
_MISSING = "This does not exist, or you do not have access to it."


class ErrorReply(BaseModel):
    detail: str


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    # Imported here, because REST framework's views load this module through the settings.
    from rest_framework.views import exception_handler

    if outage := describe_outage(error):
        logger.error("A request met a full disk, or could not reach the database", exc_info=error)
        connection.close_if_unusable_or_obsolete()
        return Response({"detail": outage}, 507 if is_disk_full(error) else 503)
    match error:
        case Unavailable():
            return Response({"detail": str(error)}, 503)
        case DataError() | OverflowError():
            return Response({"detail": "A value is too large, or holds a character that cannot be stored."}, 400)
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
            return Response({"detail": _MISSING}, 404)
    return exception_handler(error, context)


def bad_request(request: HttpRequest, exception: Exception) -> JsonResponse:
    is_host = isinstance(exception, django_errors.DisallowedHost)
    detail = "This server does not answer to that name. Set DOCSEP_URL or DOCSEP_ALLOWED_HOSTS."
    return JsonResponse({"detail": detail if is_host else "The request cannot be read."}, status=400)


def not_found(request: HttpRequest, exception: Exception) -> JsonResponse:
    return JsonResponse({"detail": _MISSING}, status=404)


def crashed(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"detail": "The server failed. Its log says where."}, status=500)
