import os

import pytest
from playwright.sync_api import sync_playwright

from tests.e2e.person import Person, chromium_path, launch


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
