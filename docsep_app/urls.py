from django.urls import include, path, re_path

from docsep_app import pages

urlpatterns = [
    path("api/", include("docsep_app.api.urls")),
    re_path(r"^healthz/?$", pages.health),
    path("work/<int:id>", pages.editor),
    re_path(r"^(?!api/|assets/)", pages.front_end),
]
