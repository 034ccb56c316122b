"""Work is not lost: not offline, not in a crash, not to an expired login or a second tab."""

import signal

import pytest
from playwright.sync_api import expect

from tests.e2e.server import RunningServer


@pytest.fixture
def server(browser, tmp_path):
    with RunningServer(tmp_path, "demo") as running:
        yield running


@pytest.fixture
def ana(visit, server):
    person = visit(server).sign_in("ana", server.password("ana"))
    person.open_project("Sample campaign")
    expect(person.page.get_by_text("Model-written, model-labelled")).to_be_visible()
    person.open_document("Ansel Rock", "Annotate")
    person.page.on("dialog", lambda dialog: dialog.accept())
    return person


def expect_marks(person, *words):
    expect(person.page.locator("mark")).to_have_text(list(words))


def saved_revision(person):
    return person.page.request.get(person.page.url.replace("/work/", "/api/work/") + "/").json()["revision"]


def test_edits_survive_a_lost_network_a_reload_and_an_expired_login(ana, server):
    ana.page.route("**/edits/", lambda route: route.abort())
    for words in ("demanded", "struck", "approved"):
        ana.mark(words)
    ana.link("struck", "Cause", "demanded")
    ana.expect_save_state("4 unsaved")
    expect(ana.page.get_by_role("button", name="Submit")).to_be_disabled()
    ana.page.reload()
    ana.expect_save_state("4 unsaved")

    ana.context.clear_cookies(name="docsep_session")
    ana.page.unroute("**/edits/")
    ana.fill_in_sign_in_form("ana", server.password("ana"))
    ana.expect_save_state()
    expect_marks(ana, "demanded", "struck", "approved")
    assert saved_revision(ana) == 4


def test_removing_undoing_and_a_killed_server(ana, server, tmp_path):
    ana.mark("demanded")
    ana.mark("struck")
    ana.link("struck", "Before", "demanded")
    ana.page.keyboard.press("Delete")
    expect_marks(ana, "struck")
    ana.page.keyboard.press("Control+z")
    ana.expect_save_state()
    server.stop(signal.SIGKILL)
    ana.mark("approved")
    ana.expect_save_state("1 unsaved")
    with RunningServer(tmp_path, "serve", server.port):
        ana.expect_save_state()
        ana.page.reload()
        expect(ana.page.get_by_text("3 events, 0 times, 1 link")).to_be_visible()


def test_a_second_tab_gets_a_conflict_and_overwrites_nothing(ana):
    ana.mark("struck")
    ana.expect_save_state()
    first = ana.page
    ana.page = ana.context.new_page()
    ana.page.goto(first.url)
    ana.mark("demanded")
    ana.link("struck", "Cause", "demanded")
    ana.expect_save_state()
    ana.page = first
    first.get_by_role("button", name="Remove span").click()
    expect(first.get_by_role("alert")).to_contain_text("gained a link elsewhere")
    expect_marks(ana, "demanded", "struck")
