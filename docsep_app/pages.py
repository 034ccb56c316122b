"""The routes outside the API."""

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe


@require_safe
@never_cache
@ensure_csrf_cookie
def front_end(request: HttpRequest) -> HttpResponse:
    return HttpResponse((settings.SITE_FOLDER / "index.html").read_bytes())


def editor(request: HttpRequest, id: int) -> HttpResponse:
    """Has the browser fetch the document while it is still starting the script."""
    response = front_end(request)
    # Otherwise the refusal would be kept, and shown after signing in.
    if request.user.is_authenticated:
        early = ("/api/session/", f"/api/work/{id}/")
        response["Link"] = ", ".join(f"<{path}>; rel=preload; as=fetch; crossorigin" for path in early)
    return response


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)
    return JsonResponse({"status": "ok"})
