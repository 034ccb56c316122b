import pytest
import requests
from rest_framework.test import APIClient

from docsep_app import environment
from docsep_app.models import User
from docsep_app.services import accounts
from tests.identity_provider import running_identity_provider


@pytest.fixture
def provider(settings, monkeypatch):
    with running_identity_provider() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        settings.IDENTITY_PROVIDER = environment.identity_provider()
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [settings.IDENTITY_PROVIDER]}}
        yield server


def sign_on(browser=None, finisher=None, **body):
    """Where the browser ends up, and as whom."""
    browser = browser or APIClient()
    address = browser.post("/api/sign-on/", body, format="json").json()["address"]
    browser = finisher or browser
    ending = browser.get(requests.get(address, allow_redirects=False, timeout=20).headers["Location"])
    return ending["Location"].removeprefix("/sign-on-failed?problem="), browser.get("/api/session/").json().get(
        "username"
    )


def join_link(cast):
    return cast.admin.send(f"{cast.at_project}/links/", {}).json()["token"]


def test_a_stranger_gets_no_account_whatever_name_or_address_they_bring(cast, provider):
    User.objects.filter(username="admin").update(email="admin@example.org")
    provider.person = {"sub": "1", "preferred_username": "admin", "email": "admin@example.org", "email_verified": True}
    assert sign_on() == ("unknown", None)
    assert sign_on(purpose="join", token="guess") == ("link", None)
    assert User.objects.count() == 4
    assert sign_on(purpose="join", token=join_link(cast))[1] not in (None, "admin")


def test_a_link_to_join_makes_an_account_that_then_signs_in(cast, provider):
    assert APIClient().get("/api/sign-on/").json() == {"provider": "The lab"}
    assert sign_on(purpose="join", token=join_link(cast)) == ("/", "cai")
    assert cast.project.memberships.get(user__username="cai").role == "annotator"
    assert sign_on(back_to="/work/7") == ("/work/7", "cai")
    assert sign_on(back_to="//example.org/") == ("/", "cai")
    User.objects.filter(username="cai").update(is_active=False)
    assert sign_on() == ("disabled", None)


def test_an_invitation_is_taken_up_once(cast, provider):
    token = cast.admin.send(f"{cast.at_project}/members/", {"username": "dee", "role": "annotator"}).json()["token"]
    assert sign_on(purpose="invitation", token=token) == ("/", "dee")
    provider.person = {"sub": "2"}
    assert sign_on(purpose="invitation", token=token) == ("link", None)


def test_an_identity_is_connected_to_one_account_until_that_is_reset(cast, provider):
    assert sign_on(cast.ana, purpose="connect") == ("/", "ana")
    assert sign_on() == ("/", "ana")
    assert sign_on(cast.ben, purpose="connect") == ("taken", "ben")
    accounts.reset_password(cast.ana.user)
    assert sign_on() == ("unknown", None)


def test_a_refusal_another_browser_or_another_clients_token_signs_nobody_in(cast, provider):
    sign_on(cast.ana, purpose="connect")
    assert sign_on(finisher=APIClient()) == ("failed", None)
    provider.audience = "another"
    assert sign_on() == ("failed", None)
    provider.person = None
    assert sign_on() == ("failed", None)
