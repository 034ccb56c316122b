"""The routes outside the API."""

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

# Mantine sets inline styles. Nothing at all may come from another host.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:"


@require_safe
@never_cache
@ensure_csrf_cookie
def front_end(request: HttpRequest) -> HttpResponse:
    page = (settings.SITE_FOLDER / "index.html").read_bytes()
    return HttpResponse(page, headers={"Content-Security-Policy": _POLICY})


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
    connection.ensure_connection()
    return JsonResponse({"status": "ok"})
