"""What holds for the API as a whole."""

import errno
import logging
from collections import defaultdict
from typing import get_type_hints

import pytest
from django.db import OperationalError
from pydantic import BaseModel

from docsep_app.api.urls import urlpatterns
from docsep_app.logs import DiscreetFormatter
from docsep_app.services import projects, work
from tests.docsep_app.conftest import TEXT, add_span


def test_lists_come_in_pages(cast):
    for number in range(4):
        projects.create_project(cast.admin.user, f"Project {number}")
    pages = [cast.admin.get("/api/projects/", {"page": page, "page_size": 2}).json() for page in range(1, 5)]
    assert [(page["count"], page["pages"], len(page["results"])) for page in pages] == [(5, 3, n) for n in (2, 2, 1, 0)]
    assert len({project["id"] for page in pages for project in page["results"]}) == 5
    schemas = cast.admin.get("/api/schema/").json()["components"]["schemas"]
    unpaged = {
        name
        for name, own in schemas.items()
        if "results" in (parts := own.get("properties", {})) and "pages" not in parts
    }
    assert unpaged == {"Cases", "History"}  # these have cursors


def test_no_two_records_of_the_schema_share_a_name():
    """The schema would silently describe one as the other."""
    shapes = defaultdict(set)
    for view in (route.callback.view_class for route in urlpatterns):
        for method in filter(None, (vars(view).get(name) for name in ("get", "post", "put", "delete"))):
            for record in (
                t for t in get_type_hints(method).values() if isinstance(t, type) and issubclass(t, BaseModel)
            ):
                whole = record.model_json_schema(mode="serialization")
                for name, shape in ({record.__name__: whole} | whole.get("$defs", {})).items():
                    shapes[name].add(str(sorted(shape.get("properties") or shape.get("enum") or ())))
    assert [name for name, own in shapes.items() if len(own) > 1] == []


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        (OSError(errno.ENOSPC, "No space"), 507, "disk is full"),
        (OperationalError(TEXT), 503, "database cannot be reached"),
        (ValueError(TEXT), 500, "server failed"),
    ],
)
def test_a_failure_has_the_usual_shape_and_its_log_has_no_text(cast, monkeypatch, caplog, fault, status, words):
    def fail(*arguments):
        raise fault

    monkeypatch.setattr(work, "store", fail)
    monkeypatch.setattr("docsep_app.api.errors.connection.close_if_unusable_or_obsolete", lambda: None)
    cast.ana.raise_request_exception = False
    reply = cast.ana.edit(add_span("pay"))
    assert (reply.status_code, list(reply.json()), words in reply.json()["detail"]) == (status, ["detail"], True)
    log = "\n".join(DiscreetFormatter().format(record) for record in caplog.records if record.levelno >= logging.ERROR)
    assert (type(fault).__name__ in log, "in apply_edit" in log, "shall pay" in log) == (True, True, False)


def test_every_refusal_has_the_usual_shape_and_every_reply_a_policy(cast):
    replies = [
        cast.ana.get("/api/nothing/"),
        cast.ana.patch("/api/projects/"),
        cast.ana.get("/api/projects/", headers={"Host": "stranger.example"}),
        cast.ana.post("/api/join/", "{", content_type="application/json"),
        cast.ana.send("/api/join/", {"token": "a\0"}),
        cast.ana.get(f"{cast.at_project}/documents/", {"search": "a\0"}),
    ]
    assert [(r.status_code, list(r.json())) for r in replies] == [
        (s, ["detail"]) for s in (404, 405, 400, 400, 400, 400)
    ]
    assert all("frame-ancestors 'none'" in reply["Content-Security-Policy"] for reply in replies)


@pytest.mark.parametrize("name", ["/etc", "../home/datasets", "~/model", "a/../../b", "C:\\model", "file://x"])
def test_a_runs_settings_cannot_name_a_path(cast, built, name):
    for model, setting in (("roberta", "encoder"), ("sgnn", "parser"), ("llm-cot", "language_model")):
        reply = cast.admin.send(f"{built}/runs/", {"model": model, "settings": {setting: name}})
        assert "folder of models" in reply.json()["detail"]
