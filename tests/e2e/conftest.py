import os

import pytest
from playwright.sync_api import sync_playwright

from tests.e2e.person import Person, chromium_path, launch
from tests.e2e.server import RunningServer


@pytest.fixture
def browser():
    if chromium_path() is None:
        stop = pytest.fail if os.environ.get("DOCSEP_REQUIRE_BROWSER") else pytest.skip
        stop("No Chromium on PATH. Install it, or name it in DOCSEP_CHROMIUM.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser):
    """Opens a browser profile. Afterwards, none may have had a script error or called another host."""
    people = []

    def new_person(server):
        people.append(Person(browser, server.address))
        return people[-1]

    yield new_person
    assert [fault for person in people for fault in person.faults] == []


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """For tests that make a project of their own and never stop the server."""
    with RunningServer(tmp_path_factory.mktemp("shared"), "demo") as server:
        yield server


@pytest.fixture
def edit(visit, shared_server, tmp_path):
    """Uploads a document as gold, and gives an admin who has it open."""

    def open_in_editor(document):
        return visit(shared_server).sign_in("admin", shared_server.password("admin")).open_as_gold(document, tmp_path)

    return open_in_editor
