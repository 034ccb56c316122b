"""Work is not lost: not offline, not in a crash, not to an expired login or a second tab."""

import signal

import pytest
from playwright.sync_api import expect

from tests.e2e.server import RunningServer, wait_until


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


def test_edits_survive_a_lost_network_a_reload_and_an_expired_login(ana, server):
    wait_until(lambda: ana.page.evaluate("navigator.serviceWorker.getRegistration().then((found) => !!found?.active)"))
    ana.context.set_offline(True)
    for words in ("demanded", "struck", "approved"):
        ana.mark(words)
    for key, message in (("g", "This could not be loaded"), ("i", "This panel could not be opened")):
        ana.keys(key)
        expect(ana.page.get_by_role("tabpanel")).to_contain_text(message)
    ana.link("struck", "Cause", "demanded")
    ana.link("demanded", "Before", "approved")
    ana.expect_save_state("5 unsaved")
    ana.press("Submit")
    expect(ana.page.get_by_role("dialog").get_by_role("button", name="Submit")).to_be_disabled()
    ana.page.reload()
    ana.expect_save_state("5 unsaved")

    ana.context.clear_cookies(name="docsep_session")
    ana.context.set_offline(False)
    ana.fill_in_sign_in_form("ana", server.password("ana"))
    ana.expect_save_state()
    ana.expect_marks("demanded", "struck", "approved")
    assert ana.stored()["revision"] == 5


def test_removing_undoing_and_a_killed_server(ana, server, tmp_path):
    ana.mark("demanded")
    ana.mark("struck")
    ana.link("struck", "Before", "demanded")
    ana.press("Remove span")
    ana.expect_marks("struck")
    ana.expect_save_state()
    ana.page.reload()
    ana.expect_marks("struck")
    ana.keys("Control+z")
    ana.expect_save_state()
    server.stop(signal.SIGKILL)
    ana.keys("ArrowRight", "e")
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
    ana.expect_marks("demanded", "struck")


def test_edits_to_work_that_was_submitted_elsewhere_wait_until_it_is_reopened(ana):
    other = ana.context.new_page()
    other.goto(ana.page.url)
    first, ana.page = ana.page, other
    ana.submit()
    ana.page = first
    ana.mark("struck")
    ana.expect_save_state("1 unsaved")
    ana.press("Reopen")
    expect(first.get_by_role("button", name="Submit")).to_be_visible()
    assert len(ana.stored()["spans"]) == 1


def test_submitting_asks_about_contradictions(ana):
    ana.mark("demanded")
    ana.mark("struck")
    ana.link("struck", "Before", "demanded")
    ana.link("demanded", "Cause", "struck")
    assert len(ana.stored()["links"]) == 2
    ana.keys("Control+Enter")
    expect(ana.page.get_by_role("dialog")).to_contain_text("1 contradiction")
    ana.confirm("struck Before demanded")
    expect(ana.status).to_contain_text("struck Before demanded contradicts")
    ana.press("Submit")
    ana.confirm("Submit anyway")
    expect(ana.row("Ansel Rock")).to_contain_text("Submitted")
