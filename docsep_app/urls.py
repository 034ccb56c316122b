from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularSwaggerSplitView

from docsep_app import pages, single_sign_on
from docsep_app.api import errors

handler400, handler404, handler500 = errors.bad_request, errors.not_found, errors.crashed

urlpatterns = [
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url="/api/schema/")),
    path("api/", include("docsep_app.api.urls")),
    path("oidc/<str:provider_id>/callback", single_sign_on.callback, name="openid_connect_callback"),
    re_path(r"^healthz/?$", pages.health),
    path("work/<int:id>", pages.editor),
    re_path(r"^(?!api/|assets/|static/)", pages.front_end),
]
