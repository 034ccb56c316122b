"""Accounts, tokens, single sign-on, and the pages on which admins watch the server."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e import accessibility
from tests.e2e.client import PASSWORD, Client
from tests.e2e.server import RunningServer
from tests.identity_provider import running_identity_provider


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("accounts")
    with running_identity_provider() as provider, RunningServer(folder, "demo", **provider.environment) as server:
        server.provider = provider
        yield server


def choose(person, username, item):
    person.press(username)
    person.page.get_by_role("menuitem", name=item, exact=True).click()
    expect(person.page.get_by_role("heading", name=item, exact=True)).to_be_visible()


def test_an_admin_makes_a_token_resets_a_password_and_reads_the_log(visit, server):
    admin, ana = (visit(server).sign_in(name, server.password(name)) for name in ("admin", "ana"))
    choose(admin, "admin", "Your account")
    expect(admin.page.get_by_text("You have no tokens.")).to_be_visible()
    admin.press("New token")
    admin.page.get_by_label("Name").fill("nightly export")
    admin.press("Create token")
    bearer = {"Authorization": f"Bearer {admin.page.get_by_label('Token to copy').input_value()}"}
    admin.press("Done")
    expect(admin.page.get_by_role("dialog")).to_have_count(0)
    assert accessibility.serious_findings(admin.page) == []
    script = visit(server).context.request
    assert script.get("/api/projects/", headers=bearer).status == 200
    admin.press("Revoke")
    admin.confirm("Revoke")
    expect(admin.page.get_by_text("You have no tokens.")).to_be_visible()
    assert script.get("/api/projects/", headers=bearer).status == 401

    choose(admin, "admin", "Accounts")
    admin.row("ana").get_by_role("button", name="Reset password").click()
    admin.confirm("Reset")
    link = admin.page.get_by_label("Link to copy").input_value()
    admin.press("Done")
    expect(admin.page.get_by_role("dialog")).to_have_count(0)
    expect(admin.row("account: ana")).to_contain_text("Reset password")
    assert accessibility.serious_findings(admin.page) == []
    ana.page.reload()
    expect(ana.page.get_by_role("button", name="Continue with The lab")).to_be_visible()
    assert accessibility.serious_findings(ana.page) == []
    ana.page.goto(link)
    expect(ana.page.locator("input[name=password]")).to_be_visible()
    assert accessibility.serious_findings(ana.page) == []
    choose(ana.choose_password(link, PASSWORD), "ana", "Your account")
    for current, outcome in (("a wrong guess", "not your current password"), (PASSWORD, "Your new password is set")):
        ana.page.get_by_label("Current password").fill(current)
        ana.page.get_by_label("New password").fill("another long phrase")
        ana.press("Change password")
        expect(ana.page.get_by_text(outcome)).to_be_visible()
    ana.page.goto("/accounts")
    expect(ana.page.get_by_text("you do not have access")).to_be_visible()

    admin.page.get_by_role("link", name="DocSEP").click()
    choose(admin, "admin", "Your account")
    admin.page.get_by_role("link", name="Browse the API").click()
    admin.page.get_by_text("tokens", exact=True).click()
    expect(admin.page.get_by_text("/api/tokens/{id}/")).to_be_visible()


def test_the_jobs_page_shows_workers_and_cancels_a_job(visit, server):
    client = Client(server).sign_in("admin", server.password("admin"))
    endless = {"model": "docscript", "preset": "smoke", "settings": {"steps": 10**6, "patience": 0}}
    client("/api/datasets/1/runs/", endless)
    choose(admin := visit(server).sign_in("admin", server.password("admin")), "admin", "Workers and jobs")
    expect(admin.row("gpu")).to_contain_text("Busy")
    expect(admin.row("default")).to_contain_text("Idle")
    assert accessibility.serious_findings(admin.page) == []
    admin.press("Cancel")
    expect(admin.row("Train a model").first).to_contain_text("Cancelled", timeout=120_000)
    admin.row("Train a model").first.get_by_role("link").click()
    admin.open_tab("Setup")
    admin.page.get_by_role("link", name="Log", exact=True).click()
    expect(admin.row("Start run")).to_contain_text("model: docscript")
    assert accessibility.serious_findings(admin.page) == []


def test_single_sign_on_needs_an_account_to_be_connected_first(visit, server):
    ben = visit(server)
    ben.page.goto("/")
    ben.press("Continue with The lab")
    expect(ben.page.get_by_text("No account here is connected")).to_be_visible()
    assert accessibility.serious_findings(ben.page) == []
    choose(ben.sign_in("ben", server.password("ben")), "ben", "Your account")
    ben.press("Connect")
    expect(ben.page.get_by_text("You can sign in with The lab.")).to_be_visible()
    ben.context.clear_cookies()
    ben.page.goto("/projects/1/guidelines")
    ben.press("Continue with The lab")
    expect(ben.page.get_by_role("button", name="ben", exact=True)).to_be_visible()
    expect(ben.page).to_have_url(re.compile("/projects/1/guidelines$"))
    assert all(address.startswith(server.provider.address) for address in ben.faults)
    ben.faults.clear()


def test_a_newcomer_joins_with_single_sign_on_and_no_password(visit, server, monkeypatch):
    monkeypatch.setattr(server.provider, "person", {"sub": "newcomer", "preferred_username": "dee"})
    admin, dee = visit(server).sign_in("admin", server.password("admin")), visit(server)
    admin.page.goto("/projects/1")
    dee.page.goto(admin.new_link_to_join())
    expect(dee.page.get_by_role("button", name="Continue with The lab")).to_be_visible()
    assert accessibility.serious_findings(dee.page) == []
    dee.press("Continue with The lab")
    expect(dee.page.get_by_role("button", name="dee", exact=True)).to_be_visible()
    admin.page.reload()
    expect(admin.row("dee").first).to_be_visible()
    assert all(address.startswith(server.provider.address) for address in dee.faults)
    dee.faults.clear()
