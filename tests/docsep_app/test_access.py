import pytest
from django.db import transaction
from rest_framework.test import APIClient

from docsep_app.api.urls import urlpatterns
from docsep_app.models import Dataset, Job
from docsep_app.services import documents, projects
from tests.docsep_app.conftest import Person, add_span

SIGNED_IN = {"admin", "judge", "ana", "ben", "outsider"}
MEMBERS, REVIEWERS, ADMIN = SIGNED_IN - {"outsider"}, {"admin", "judge"}, {"admin"}
ENTRANCES = {"POST session/", "DELETE session/", "POST setup/", "POST invitation/"}
# Who gets past the door. The work is Ana's, and she has submitted it.
ROUTES = {
    "GET schema/": SIGNED_IN,
    "GET session/": SIGNED_IN,
    "GET models/": SIGNED_IN,
    "GET projects/": SIGNED_IN,
    "POST projects/": {"admin", "outsider"},
    "GET projects/ID/": MEMBERS,
    "GET projects/ID/documents/": MEMBERS,
    "GET projects/ID/guidelines/": MEMBERS,
    "PUT projects/ID/guidelines/": ADMIN,
    "GET projects/ID/agreement/": REVIEWERS,
    "GET projects/ID/members/": ADMIN,
    "POST projects/ID/members/": ADMIN,
    "GET projects/ID/imports/": ADMIN,
    "POST projects/ID/imports/": ADMIN,
    "POST projects/ID/assignments/": ADMIN,
    "GET projects/ID/datasets/": ADMIN,
    "POST projects/ID/datasets/": ADMIN,
    "GET projects/ID/runs/": ADMIN,
    "PUT members/ID/": ADMIN,
    "DELETE members/ID/": ADMIN,
    "POST members/ID/invitation/": ADMIN,
    "DELETE documents/ID/": ADMIN,
    "GET documents/ID/adjudication/": REVIEWERS,
    "POST documents/ID/decisions/": REVIEWERS,
    "POST documents/ID/gold/": REVIEWERS,
    "GET work/ID/": REVIEWERS | {"ana"},
    "GET work/ID/graph/": REVIEWERS | {"ana"},
    "GET work/ID/history/": REVIEWERS | {"ana"},
    "GET work/ID/annotations/": REVIEWERS | {"ana"},
    "PUT work/ID/bookmark/": REVIEWERS | {"ana"},
    "DELETE work/ID/": ADMIN,
    "POST work/ID/edits/": {"ana"},
    "POST work/ID/submission/": {"ana"},
    "DELETE work/ID/submission/": REVIEWERS | {"ana"},
    "GET datasets/ID/": ADMIN,
    "GET datasets/ID/sample/": ADMIN,
    "GET datasets/ID/download/": ADMIN,
    "POST datasets/ID/runs/": ADMIN,
    "GET runs/ID/": ADMIN,
    "POST jobs/ID/cancel/": ADMIN,
    "POST jobs/ID/retry/": ADMIN,
}
BODIES = {
    "PUT projects/ID/guidelines/": {"before": "", "after": ""},
    "PUT work/ID/bookmark/": {"position": 0},
    "POST projects/": {"name": "New"},
    "POST projects/ID/members/": {"username": "new", "role": "annotator"},
    "POST projects/ID/assignments/": {"documents": [1], "annotators": [1]},
    "PUT members/ID/": {"role": "annotator"},
    "POST documents/ID/decisions/": {"choices": {}},
    "POST work/ID/edits/": {"id": "0" * 32, "changes": [add_span("ship")]},
    "POST datasets/ID/runs/": {"model": "pmi"},
}


def test_every_route_is_listed():
    offered = {
        f"{method.upper()} {str(route.pattern).replace('<int:id>', 'ID')}"
        for route in urlpatterns
        for method in ("get", "post", "put", "patch", "delete")
        if hasattr(route.callback.view_class, method)
    }
    assert offered == ROUTES.keys() | ENTRANCES


def test_each_route_admits_exactly_the_right_people(cast, built):
    outsider = Person("outsider", is_staff=True)
    projects.create_project(outsider.user, "Another team")
    cast.ana.finish(add_span("pay"))
    people = {name: getattr(cast, name) for name in MEMBERS} | {"outsider": outsider, "nobody": APIClient()}
    ids = {
        "projects": cast.project.pk,
        "members": cast.ben.user.memberships.get().pk,
        "documents": cast.document.pk,
        "work": cast.ana.work,
        "datasets": Dataset.objects.get().pk,
        "runs": cast.admin.send(f"{built}/runs/", {"model": "pmi"}).json()["id"],
        "jobs": Job.objects.last().pk,
    }
    admitted = {route: set() for route in ROUTES}
    for route in ROUTES:
        method, path = route.lower().split()
        address = "/api/" + path.replace("/id/", f"/{ids.get(path.split('/')[0])}/")
        for name, person in people.items():
            with transaction.atomic():
                status = getattr(person, method)(address, BODIES.get(route, {}), format="json").status_code
                transaction.set_rollback(True)
            assert (status == 401) == (name == "nobody"), route
            admitted[route] |= set() if status in (401, 403, 404) else {name}
    assert admitted == ROUTES


def test_hidden_and_missing_look_the_same(cast):
    hidden, missing = (cast.ben.get(f"/api/work/{work}/") for work in (cast.ana.work, 10**30))
    assert (hidden.status_code, hidden.json()) == (missing.status_code, missing.json())


def test_an_annotator_learns_nothing_of_another_from_lists(cast):
    def seen_by_ben():
        return [cast.ben.get(path).json() for path in ("/api/projects/", f"{cast.at_project}/documents/?stage=gold")]

    before = seen_by_ben()
    cast.ana.finish(add_span("pay"))
    cast.admin.upload(
        cast.project, {"deal.txt": cast.document.text, "deal.ann": "T1\tEvent 11 14\tpay", "other.txt": "x"}
    )
    assert seen_by_ben() == before
    assert "ana" not in str(before)


@pytest.mark.parametrize("role", ["judge", "admin"])
def test_a_reviewer_who_also_annotates_is_blind_until_they_submit(cast, role):
    reviewer = getattr(cast, role)
    cast.ana.finish(add_span("pay"))
    cast.ben.finish(add_span("pay"))
    gold = cast.judge.send(f"{cast.at_document}/gold/").json()["work"]
    documents.assign(cast.project, [cast.document.pk], [reviewer.user.pk], per_document=3)
    reviewer.work = cast.document.works.get(annotator=reviewer.user).pk
    paths = [f"/api/work/{cast.ana.work}/", f"/api/work/{gold}/", f"/api/work/{gold}/graph/"]

    assert [reviewer.get(path).status_code for path in paths] == [404] * 3
    assert reviewer.get(f"{cast.at_project}/agreement/").json() == {"pairs": [], "hidden_documents": 1}
    reviewer.finish(add_span("ship"))
    assert [reviewer.get(path).status_code for path in paths] == [200] * 3
    assert reviewer.delete(f"/api/work/{reviewer.work}/submission/").status_code == 403
