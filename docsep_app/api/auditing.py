"""Decides which requests go into the log of admins' actions. A new write is logged unless it is listed here."""

from collections.abc import Callable, Mapping
from typing import Any

from django.apps import apps
from rest_framework.request import Request

from docsep_app.services import audit

# Annotators' and adjudicators' own work has its own history, and these others change nothing that lasts.
_ROUTINE = frozenset(
    """save_edit set_bookmark submit_work reopen_work skip take_next start_exercise answer_question decide
    ask_for_suggestions reject_suggestions start_forecast start_prediction sign_in sign_out read_join_link
    start_single_sign_on download_graph""".split()  # noqa: SIM905
)
# By the start of the address: the table, the way to the project, and what names a row.
_SUBJECTS = {
    "projects": ("Project", "pk", None),
    "members": ("Membership", "project", "user__username"),
    "links": ("JoinLink", "project", "role"),
    "imports": ("Upload", "project", "pk"),
    "staged": ("StagedDocument", "upload__project", "name"),
    "documents": ("Document", "project", "name"),
    "work": ("Work", "document__project", "document__name"),
    "datasets": ("Dataset", "project", "number"),
    "checks": ("Checking", "dataset__project", "pk"),
    "questions": ("CheckedQuestion", "checking__dataset__project", "name"),
    "knowledge": ("KnowledgeBase", "project", "name"),
    "runs": ("Run", "dataset__project", "pk"),
    "jobs": ("Job", "project", "pk"),
    "exports": ("Job", "project", "pk"),
    "accounts": ("User", None, "username"),
    "tokens": ("ApiToken", None, "name"),
}
# Never a password, a token or free text.
_DETAILS = {"username", "role", "name", "model", "preset", "layer", "to", "of", "stage", "purpose", "outcome", "places"}
_DETAILS |= {"is_active", "may_create_projects", "documents", "models", "annotator"}


def action_logger(name: str, request: Request, arguments: Mapping[str, Any], is_download: bool) -> Callable[[], None]:
    """What to call once the action has succeeded. Its subject is looked up first, since it may be deleted."""
    if name in _ROUTINE or (request.method in ("GET", "HEAD") and not is_download):
        return lambda: None
    given = dict(arguments.get("body") or arguments.get("query") or {})
    details = {key: len(value) if isinstance(value, list) else value for key, value in given.items() if key in _DETAILS}
    project, kind = None, request.path.split("/")[2]
    if "id" in arguments:
        table, to_project, title = _SUBJECTS[kind]
        row = apps.get_model("docsep_app", table).objects.filter(pk=arguments["id"])
        project = row.values_list(to_project, flat=True).first() if to_project else None
        details = ({kind.removesuffix("s"): row.values_list(title, flat=True).first()} if title else {}) | details

    def log() -> None:
        # Read now, since the action may be the one that signed the person in.
        if (user := request._request.user).is_authenticated:
            audit.record(user, project, name, details, "token" if request.auth else "page")

    return log
