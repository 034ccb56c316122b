import pytest
from rest_framework.test import APIClient

from docsep_app.models import AdminAction, ApiToken, User
from docsep_app.services import projects
from docsep_app.services.accounts import setup_token
from tests.docsep_app.conftest import PASSWORD, Person, add_span


def enter(path, **body):
    return APIClient().post(f"/api/{path}/", body, format="json")


def invite(cast, username="cai"):
    return cast.admin.send(f"{cast.at_project}/members/", {"username": username, "role": "annotator"})


def test_the_first_admin_needs_the_link_and_it_works_once(db):
    token = setup_token()
    assert "no admin yet" in enter("session", username="admin", password="admin").json()["detail"]
    assert enter("setup", token="guess", username="eve", password=PASSWORD).status_code == 400
    assert "too short" in enter("setup", token=token, username="lead", password="short").json()["detail"]
    assert enter("setup", token=token, username="lead", password=PASSWORD).json()["may_create_projects"]
    assert "has been used" in enter("setup", token=token, username="eve", password=PASSWORD).json()["detail"]
    assert [user.username for user in User.objects.all()] == ["lead"]


def test_signing_in_ignores_the_case_of_the_name_and_is_throttled(cast):
    assert enter("session", username=" ANA ", password=PASSWORD).json()["username"] == "ana"
    for _ in range(5):
        assert "do not match" in enter("session", username="ana", password="wrong").json()["detail"]
    assert "Too many failed" in enter("session", username="ana", password=PASSWORD).json()["detail"]


@pytest.mark.parametrize("path", ["session", "projects"])
def test_a_form_on_another_site_can_neither_sign_in_nor_write(cast, path):
    browser = APIClient(enforce_csrf_checks=True)
    if path == "projects":
        browser.force_login(cast.admin.user)
    assert "CSRF" in browser.post(f"/api/{path}/", {}, format="json").json()["detail"]


def test_an_invitation_works_once_and_a_new_one_replaces_it(cast):
    first = invite(cast).json()["token"]
    renew = f"/api/members/{User.objects.get(username='cai').memberships.get().pk}/invitation/"
    second = cast.admin.send(renew).json()["token"]
    assert [enter("invitation", token=t, password=PASSWORD).status_code for t in (first, second, second)] == [
        400,
        200,
        400,
    ]
    assert "already chosen a password" in cast.admin.send(renew).json()["detail"]


def test_another_admin_cannot_take_over_an_invited_account(cast):
    invite(cast)
    other = Person("other", is_staff=True)
    project = projects.create_project(other.user, "Other").project
    added = other.send(f"/api/projects/{project.pk}/members/", {"username": "cai", "role": "admin", "existing": True})
    assert added.json() == {"token": None}
    assert other.send(f"/api/members/{project.memberships.get(user__username='cai').pk}/invitation/").status_code == 400


def test_a_taken_name_does_not_let_its_owner_in(cast):
    stranger = Person("cai")
    assert "is taken" in invite(cast, "Cai").json()["detail"]
    assert stranger.get(f"{cast.at_project}/").status_code == 404


def test_a_project_keeps_an_admin(cast):
    path = f"/api/members/{cast.admin.user.memberships.get().pk}/"
    assert "needs an admin" in cast.admin.delete(path).json()["detail"]
    assert "needs an admin" in cast.admin.put(path, {"role": "annotator"}, format="json").json()["detail"]


def test_a_removed_person_loses_access_and_their_work_stays(cast):
    cast.ana.finish(add_span("pay"))
    for person in (cast.ana, cast.ben):
        cast.admin.delete(f"/api/members/{person.user.memberships.get().pk}/")
    assert cast.ana.get(f"/api/work/{cast.ana.work}/").status_code == 404
    assert cast.judge.get(f"{cast.at_document}/adjudication/").json()["annotators"] == ["ana"]


def test_a_join_link_admits_as_many_as_it_says_in_its_role(cast):
    token = cast.admin.send(f"{cast.at_project}/links/", {"role": "adjudicator", "places": 2}).json()["token"]
    assert enter("join/offer", token=token).json() == {"project": "Contracts", "role": "adjudicator"}
    assert "is taken" in enter("join/newcomer", token=token, username="Ana", password=PASSWORD).json()["detail"]
    assert enter("join/newcomer", token=token, username="cai", password="short").status_code == 400
    assert enter("join/newcomer", token=token, username="cai", password=PASSWORD).status_code == 201
    for person in (cast.ana, Person("dee")):
        assert person.send("/api/join/", {"token": token}).status_code == 204
    assert "used up" in enter("join/newcomer", token=token, username="eve", password=PASSWORD).json()["detail"]
    roles = dict(cast.project.memberships.values_list("user__username", "role"))
    assert (roles["ana"], roles["cai"], roles["dee"], len(roles)) == ("annotator", "adjudicator", "adjudicator", 6)


@pytest.mark.parametrize("ending", ["withdrawn", "expired", "its maker left"])
def test_a_join_link_ends(cast, ending):
    token = cast.admin.send(f"{cast.at_project}/links/", {}).json()["token"]
    if ending == "withdrawn":
        cast.admin.delete(f"/api/links/{cast.project.join_links.get().pk}/")
    elif ending == "expired":
        cast.project.join_links.update(expires_at=cast.project.created_at)
    else:
        cast.admin.change(f"/api/members/{cast.judge.user.memberships.get().pk}/", {"role": "admin"})
        cast.judge.delete(f"/api/members/{cast.admin.user.memberships.get().pk}/")
    assert enter("join/offer", token=token).status_code == 400


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions(cast):
    elsewhere, new = APIClient(), "another long phrase"
    elsewhere.force_login(cast.ana.user)
    assert "not your current" in cast.ana.change("/api/password/", {"current": "guess", "new": new}).json()["detail"]
    assert "too short" in cast.ana.change("/api/password/", {"current": PASSWORD, "new": "short"}).json()["detail"]
    assert cast.ana.change("/api/password/", {"current": PASSWORD, "new": new}).status_code == 204
    assert [browser.get("/api/session/").status_code for browser in (cast.ana, elsewhere)] == [200, 401]
    assert [enter("session", username="ana", password=p).status_code for p in (PASSWORD, new)] == [400, 200]


def test_one_address_cannot_try_many_names(cast):
    replies = [enter("session", username=f"name{n}", password="wrong").json()["detail"] for n in range(21)]
    assert ["Too many" in reply for reply in replies[-2:]] == [False, True]


def with_token(person, **body):
    return APIClient(
        enforce_csrf_checks=True,
        headers={"Authorization": f"Bearer {person.send('/api/tokens/', {'name': 'script', **body}).json()['token']}"},
    )


def test_a_token_acts_as_its_owner_is_stored_hashed_and_cannot_make_another(cast):
    script = with_token(cast.admin)
    assert script.post("/api/projects/", {"name": "New"}, format="json").status_code == 201
    assert AdminAction.objects.values_list("actor__username", "action", "through").last() == (
        "admin",
        "create_project",
        "token",
    )
    assert with_token(cast.ana).get(f"{cast.at_project}/members/").status_code == 404
    assert script.post("/api/tokens/", {"name": "more"}, format="json").status_code == 403
    assert script.put("/api/password/", {"current": PASSWORD, "new": PASSWORD}, format="json").status_code == 403
    secret = cast.admin.send("/api/tokens/", {"name": "other"}).json()["token"]
    assert secret[7:] not in str(
        [*ApiToken.objects.values(), *AdminAction.objects.values(), cast.admin.get("/api/tokens/").json()]
    )


@pytest.mark.parametrize("ending", ["revoked", "expired", "disabled", "reset"])
def test_a_token_ends(cast, ending):
    script, boss, at = with_token(cast.ana), Person("boss", is_superuser=True), f"/api/accounts/{cast.ana.user.pk}/"
    assert script.get("/api/projects/").status_code == 200
    if ending == "revoked":
        cast.ana.delete(f"/api/tokens/{ApiToken.objects.get().pk}/")
    elif ending == "expired":
        ApiToken.objects.update(expires_at=cast.project.created_at)
    elif ending == "disabled":
        boss.change(at, {"is_active": False, "may_create_projects": False})
    else:
        boss.send(f"{at}reset/")
    assert script.get("/api/projects/").status_code == 401
    assert cast.ana.get("/api/projects/").status_code == (401 if ending in ("disabled", "reset") else 200)


def test_a_reset_link_works_once_and_is_logged(cast):
    boss = Person("boss", is_superuser=True)
    token = boss.send(f"/api/accounts/{cast.ana.user.pk}/reset/").json()["token"]
    assert [enter("invitation", token=token, password="a phrase of my own").status_code for _ in range(2)] == [200, 400]
    actions = [(row["actor"], row["action"], row["details"]) for row in boss.get("/api/log/").json()["results"]]
    assert actions == [("ana", "accept_invitation", ""), ("boss", "reset_password", "account: ana")]
