"""Schemathesis calls every operation with generated input, as an admin, on things that exist."""

import schemathesis
from django.db import connection, transaction
from hypothesis import Phase, given, settings

from docsep_app.models import User
from docsep_app.wsgi import application
from tests.docsep_app.conftest import add_link, add_span, run_jobs

EXAMPLES = 6  # of valid input for each operation, and as many of invalid


def existing_ids(cast, built):
    admin = cast.admin
    User.objects.filter(pk=admin.user.pk).update(is_superuser=True)
    for person in (cast.ana, cast.ben):
        person.finish(add_span("pay"), add_span("ship"), add_link("pay", "Before", "ship"))
    run = admin.send(f"{built}/runs/", {"model": "pmi"}).json()
    upload = admin.preview(cast.project, {"new.txt": "We pay."})
    export = admin.send(f"{cast.at_project}/exports/", {"to": "brat"}).json()
    run_jobs()
    return {
        "projects": cast.project.pk,
        "documents": cast.document.pk,
        "work": cast.project.documents.get(name="story-0").works.get().pk,
        "members": cast.ben.user.memberships.get().pk,
        "accounts": cast.ben.user.pk,
        "datasets": int(built.split("/")[3]),
        "checks": admin.send(f"{built}/checks/", {"checkers": [cast.ben.user.pk, cast.ana.user.pk]}).json()["id"],
        "runs": run["id"],
        "jobs": run["job"]["id"],
        "imports": int(upload.split("/")[3]),
        "staged": admin.get(f"{upload}documents/").json()["results"][0]["id"],
        "exports": export["job"]["id"],
    }


def test_no_input_causes_a_server_error(cast, built, monkeypatch):
    # The application must not close the connection that holds the test's transaction.
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    ids, csrf, faults, statuses = existing_ids(cast, built), "a" * 32, {}, []
    cookies = {"docsep_session": cast.admin.cookies["docsep_session"].value, "docsep_csrf": csrf}
    schema = schemathesis.openapi.from_dict(cast.admin.get("/api/schema/").json())
    schema.app = application
    schema.config.generation.update(with_security_parameters=False)

    def try_out(operation, mode):
        @settings(max_examples=EXAMPLES, phases=[Phase.generate])
        @given(operation.as_strategy(generation_mode=mode))
        def call(case):
            if "{id}" in case.path:
                case.path_parameters = {"id": ids.get(case.path.split("/")[2], 1)}
            with transaction.atomic():
                reply = case.call(headers={"X-CSRFToken": csrf}, cookies=cookies)
                transaction.set_rollback(True)
            statuses.append(reply.status_code)
            if reply.status_code >= 500 or (reply.status_code >= 400 and list(reply.json()) != ["detail"]):
                faults[operation.label] = case.query, case.body

        call()

    for operation in (found.ok() for found in schema.get_all_operations()):
        try_out(operation, schemathesis.GenerationMode.POSITIVE)
        if operation.body or operation.query:
            try_out(operation, schemathesis.GenerationMode.NEGATIVE)
    assert faults == {}
    assert sum(status < 300 for status in statuses) > len(statuses) / 5
