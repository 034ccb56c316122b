import pytest
from django.db import transaction
from rest_framework.test import APIClient

from docsep_app.api.urls import urlpatterns
from docsep_app.models import CheckedQuestion, Dataset, Document, Job, JoinLink, StagedDocument, Upload, Work
from docsep_app.project_templates import Template
from docsep_app.services import knowledge, projects
from tests.docsep_app.conftest import TEXT, Person, add_span, configure, hand_out, settle

SIGNED_IN = {"admin", "judge", "ana", "ben", "outsider"}
MEMBERS, REVIEWERS, ADMIN = SIGNED_IN - {"outsider"}, {"admin", "judge"}, {"admin"}
ENTRANCES = {
    "POST session/",
    "DELETE session/",
    "POST setup/",
    "POST invitation/",
    "POST join/offer/",
    "POST join/newcomer/",
    "GET sign-on/",
    "POST sign-on/",
}
# Who gets past the door. The work is Ana's, and she has submitted it. She and Ben check the questions.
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
    "GET projects/ID/agreement/cases/": REVIEWERS,
    "GET projects/ID/agreement/table/": REVIEWERS,
    "POST join/": SIGNED_IN,
    "GET projects/ID/links/": ADMIN,
    "POST projects/ID/links/": ADMIN,
    "DELETE links/ID/": ADMIN,
    "GET projects/ID/types/": ADMIN,
    "PUT projects/ID/types/": ADMIN,
    "PUT projects/ID/stages/": ADMIN,
    "POST projects/ID/reopening/": REVIEWERS,
    "POST projects/ID/next/": MEMBERS,
    "GET projects/ID/tasks/": MEMBERS,
    "GET projects/ID/progress/": ADMIN,
    "GET projects/ID/qualification/": ADMIN,
    "PUT projects/ID/qualification/": ADMIN,
    "POST projects/ID/exercise/": MEMBERS,
    "POST members/ID/qualification/": ADMIN,
    "GET projects/ID/checks/": REVIEWERS,
    "POST datasets/ID/checks/": ADMIN,
    "GET checks/ID/": REVIEWERS,
    "PUT checks/ID/": ADMIN,
    "DELETE checks/ID/": ADMIN,
    "GET checks/ID/answers/": {"ana", "ben"},
    "POST checks/ID/answers/": {"ana", "ben"},
    "POST checks/ID/dataset/": ADMIN,
    "GET questions/ID/": REVIEWERS,
    "PUT questions/ID/": REVIEWERS,
    "GET projects/ID/members/": ADMIN,
    "POST projects/ID/members/": ADMIN,
    "GET projects/ID/imports/": ADMIN,
    "POST projects/ID/imports/": ADMIN,
    "POST projects/ID/articles/": ADMIN,
    "GET imports/ID/": ADMIN,
    "POST imports/ID/": ADMIN,
    "DELETE imports/ID/": ADMIN,
    "GET imports/ID/documents/": ADMIN,
    "GET staged/ID/": ADMIN,
    "PUT staged/ID/": ADMIN,
    "PUT staged/ID/cut/": ADMIN,
    "GET projects/ID/exports/": ADMIN,
    "POST projects/ID/exports/": ADMIN,
    "GET exports/ID/": ADMIN,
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
    "POST documents/ID/closing/": REVIEWERS,
    "GET work/ID/feedback/": REVIEWERS,
    "GET work/ID/sources/": REVIEWERS | {"ana"},
    "PUT work/ID/assignment/": ADMIN,
    "DELETE work/ID/assignment/": ADMIN,
    "POST work/ID/return/": REVIEWERS,
    "POST work/ID/skip/": {"ana"},
    "POST work/ID/edits/": {"ana"},
    "POST work/ID/submission/": {"ana"},
    "DELETE work/ID/submission/": {"ana"},
    "GET datasets/ID/": ADMIN,
    "GET datasets/ID/documents/": ADMIN,
    "GET datasets/ID/questions/": ADMIN,
    "GET datasets/ID/comparison/": ADMIN,
    "POST projects/ID/forecasts/": ADMIN,
    "GET forecasts/ID/": ADMIN,
    "GET work/ID/graph/file/": REVIEWERS | {"ana"},
    "GET datasets/ID/download/": ADMIN,
    "POST datasets/ID/runs/": ADMIN,
    "GET runs/ID/": ADMIN,
    "GET runs/ID/download/": ADMIN,
    "GET runs/ID/questions/": ADMIN,
    "GET projects/ID/knowledge/": ADMIN,
    "POST projects/ID/knowledge/": ADMIN,
    "POST knowledge/ID/": ADMIN,
    "DELETE knowledge/ID/": ADMIN,
    "GET knowledge/ID/search/": ADMIN,
    "POST runs/ID/predictions/": ADMIN,
    "GET predictions/ID/": ADMIN,
    "GET datasets/ID/leaderboard/": ADMIN,
    "POST datasets/ID/leaderboard/": ADMIN,
    "POST datasets/ID/leaderboard/cancel/": ADMIN,
    "GET datasets/ID/leaderboard/table/": ADMIN,
    "GET datasets/ID/leaderboard/mistakes/": ADMIN,
    "GET projects/ID/suggesters/": ADMIN,
    "POST projects/ID/suggesters/": ADMIN,
    "GET work/ID/suggestions/": {"ana"},
    "POST work/ID/suggestions/": {"ana"},
    "POST work/ID/rejections/": {"ana"},
    "PUT password/": SIGNED_IN,
    "GET tokens/": SIGNED_IN,
    "POST tokens/": SIGNED_IN,
    "DELETE tokens/ID/": {"ana"},
    "GET accounts/": {"outsider"},
    "PUT accounts/ID/": {"outsider"},
    "POST accounts/ID/reset/": {"outsider"},
    "GET log/": {"outsider"},
    "GET projects/ID/log/": ADMIN,
    "GET jobs/": {"admin", "outsider"},
    "GET jobs/ID/": ADMIN,
    "POST jobs/ID/cancel/": ADMIN,
    "POST jobs/ID/retry/": ADMIN,
}
NOT_LOGGED = {"POST projects/ID/forecasts/", "POST runs/ID/predictions/"}
BODIES = {
    "PUT projects/ID/guidelines/": {"before": "", "after": ""},
    "PUT work/ID/bookmark/": {"position": 0},
    "POST projects/ID/articles/": {"titles": ["Title"]},
    "PUT staged/ID/": {"skipped": True},
    "PUT staged/ID/cut/": {"left_out": []},
    "POST projects/ID/exports/": {"to": "brat"},
    "GET datasets/ID/questions/": {"document": "story-0"},
    "GET datasets/ID/comparison/": {"other": 1},
    "GET work/ID/graph/file/": {"to": "graph-json"},
    "POST projects/": {"name": "New"},
    "POST projects/ID/members/": {"username": "new", "role": "annotator"},
    "POST projects/ID/assignments/": {"documents": [1], "annotators": [1]},
    "PUT members/ID/": {"role": "annotator"},
    "POST documents/ID/decisions/": {"stage": 0, "choices": {}},
    "POST documents/ID/gold/": {"stage": 0},
    "GET projects/ID/agreement/cases/": {"row": "events"},
    "POST join/": {"token": ""},
    "PUT projects/ID/types/": dict.fromkeys(("before", "after"), Template.GENERAL.schema().model_dump()),
    "PUT projects/ID/stages/": {"before": [], "after": []},
    "POST projects/ID/reopening/": {"documents": [1], "stage": 0},
    "PUT projects/ID/qualification/": {"documents": [1], "stage": 0, "purpose": "test"},
    "POST projects/ID/exercise/": {"stage": 0},
    "POST members/ID/qualification/": {"stage": 0, "outcome": "waived"},
    "POST datasets/ID/checks/": {"checkers": [1, 2]},
    "PUT checks/ID/": {"checkers": [1, 2]},
    "POST checks/ID/answers/": {"question": 1, "choice": 0},
    "PUT questions/ID/": {"verdict": 0},
    "PUT work/ID/assignment/": {"annotator": 1},
    "POST work/ID/return/": {"text": "Why"},
    "POST work/ID/skip/": {"text": "Why"},
    "POST work/ID/edits/": {"id": "0" * 32, "changes": [add_span("ship")]},
    "POST datasets/ID/runs/": {"model": "pmi"},
    "GET runs/ID/questions/": {"split": "test"},
    "PUT password/": {"new": ""},
    "POST tokens/": {"name": "script"},
    "PUT accounts/ID/": {"is_active": True, "may_create_projects": False},
    "POST runs/ID/predictions/": {"document": 1},
    "POST datasets/ID/leaderboard/": {"models": ["pmi"]},
    "POST projects/ID/suggesters/": {"layer": "spans"},
    "GET knowledge/ID/search/": {"verb": "pay"},
}


def test_every_route_is_listed():
    offered = {
        f"{method.upper()} {str(route.pattern).replace('<int:id>', 'ID')}"
        for route in urlpatterns
        for method in ("get", "post", "put", "patch", "delete")
        if hasattr(route.callback.view_class, method)
    }
    assert offered == ROUTES.keys() | ENTRANCES


def test_each_route_admits_exactly_the_right_people_and_logs_what_admins_do(cast, built):
    outsider = Person("outsider", is_staff=True, is_superuser=True)
    cast.ana.send("/api/tokens/", {"name": "script"})
    projects.create_project(outsider.user, "Another team")
    cast.ana.finish(add_span("pay"))
    cast.ben.finish()
    settle(cast)
    cast.admin.send(f"{cast.at_project}/links/", {})
    people = {name: getattr(cast, name) for name in MEMBERS} | {"outsider": outsider, "nobody": APIClient()}
    ids = {
        "projects": cast.project.pk,
        "members": cast.ben.user.memberships.get().pk,
        "documents": cast.document.pk,
        "work": cast.ana.work,
        "datasets": Dataset.objects.get().pk,
        "runs": cast.admin.send(f"{built}/runs/", {"model": "pmi"}).json()["id"],
        "checks": cast.admin.send(f"{built}/checks/", {"checkers": [cast.ana.user.pk, cast.ben.user.pk]}).json()["id"],
        "questions": CheckedQuestion.objects.first().pk,
        "links": JoinLink.objects.get().pk,
        "imports": Upload.objects.get().pk,
        "staged": StagedDocument.objects.first().pk,
        "exports": cast.admin.send(f"{cast.at_project}/exports/", {"to": "brat"}).json()["job"]["id"],
        "forecasts": cast.admin.send(f"{cast.at_project}/forecasts/", {}).json()["job"]["id"],
        "knowledge": knowledge.start_indexing(cast.project, cast.admin.user, [], "", Dataset.objects.get()).pk,
        "predictions": Job.objects.create(
            project=cast.project, created_by=cast.admin.user, kind="predict", request={"document": cast.document.pk}
        ).pk,
        "tokens": cast.ana.user.tokens.get().pk,
        "accounts": cast.ben.user.pk,
        "jobs": Job.objects.last().pk,
    }
    bodies = BODIES | {
        "GET datasets/ID/comparison/": {"other": ids["datasets"]},
        "POST runs/ID/predictions/": {"document": ids["documents"]},
    }
    logged = cast.project.actions.latest("pk").pk
    admitted = {route: set() for route in ROUTES}
    for route in ROUTES:
        method, path = route.lower().split()
        address = "/api/" + path.replace("/id/", f"/{ids.get(path.split('/')[0])}/")
        for name, person in people.items():
            with transaction.atomic():
                status = getattr(person, method)(address, bodies.get(route, {}), format="json").status_code
                if status < 300 and ROUTES[route] == ADMIN and method != "get" and route not in NOT_LOGGED:
                    last = cast.project.actions.latest("pk")
                    assert (last.pk > logged, last.actor) == (True, person.user), route
                transaction.set_rollback(True)
            assert (status == 401) == (name == "nobody"), route
            admitted[route] |= set() if status in (401, 403, 404) else {name}
    assert admitted == ROUTES


def test_hidden_and_missing_look_the_same(cast):
    hidden, missing = (cast.ben.get(f"/api/work/{work}/") for work in (cast.ana.work, 10**30))
    assert (hidden.status_code, hidden.json()) == (missing.status_code, missing.json())


def test_an_annotator_learns_nothing_of_another_from_lists(cast):
    paths = ["/api/projects/", f"{cast.at_project}/documents/?status=gold", f"{cast.at_project}/tasks/"]

    def seen_by_ben():
        return [cast.ben.get(path).json() for path in paths]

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
    gold = settle(cast)["work"]
    reopening = {"documents": [cast.document.pk], "stage": 0}
    reopening["accepted"] = cast.admin.send(f"{cast.at_project}/reopening/", reopening).json()["to_accept"]
    cast.admin.send(f"{cast.at_project}/reopening/", reopening)
    configure(cast, annotators=3)
    cast.admin.send(
        f"{cast.at_project}/assignments/", {"documents": [cast.document.pk], "annotators": [reviewer.user.pk]}
    )
    reviewer.work = cast.document.works.get(annotator=reviewer.user).pk
    paths = [f"/api/work/{cast.ana.work}/", f"/api/work/{gold}/", f"/api/work/{gold}/graph/"]

    assert [reviewer.get(path).status_code for path in paths] == [404] * 3
    agreement = reviewer.get(f"{cast.at_project}/agreement/").json()
    assert (agreement["report"]["pairs"], agreement["documents"], agreement["hidden_documents"]) == ([], [], 1)
    reviewer.finish(add_span("ship"))
    assert [reviewer.get(path).status_code for path in paths] == [200] * 3
    assert reviewer.delete(f"/api/work/{reviewer.work}/submission/").status_code == 400


def test_no_route_shows_an_annotator_anothers_work_their_stages_gold_or_a_tests_answers(staged):
    """Everything that Ben must not learn carries the word SECRET. He calls every route on every object."""
    cast, ana, ben = staged, staged.ana, staged.ben
    noted = add_span("pay")
    noted["after"]["note"] = "SECRET"
    ana.finish(noted, add_span("ship"))
    ben.finish(add_span("pay"), add_span("ship"))
    cast.judge.work = settle(cast)["work"]
    cast.judge.draw("pay", "SECRET-gold", "ship")
    hand_out(cast)
    ana.draw("ship", "SECRET-work", "pay")
    ana.finish()
    cast.judge.send(f"/api/work/{ana.work}/return/", {"text": "SECRET"})
    cast.admin.upload(cast.project, {"exam.txt": f"{TEXT} Again.", "exam.ann": "T1\tSECRET 11 14\tpay"})
    exam = {"documents": [cast.project.documents.get(name="exam").pk], "purpose": "test", "stage": 0}
    cast.admin.change(f"{cast.at_project}/qualification/", exam)
    configure(cast, qualifying=True, test_size=1)
    ben.work = ben.send(f"{cast.at_project}/exercise/", {"stage": 0}).json()["work"]
    ben.finish(add_span("pay"))

    ids = {
        "projects": [cast.project.pk],
        "work": Work.objects.values_list("pk", flat=True),
        "documents": Document.objects.values_list("pk", flat=True),
    }
    seen = {"ben": b"", "judge": b""}
    for route in ROUTES.keys() - {"GET schema/"}:
        method, path = route.lower().split()
        for number in ids.get(path.split("/")[0], [1]):
            for name in seen:
                with transaction.atomic():
                    call = getattr(getattr(cast, name), method)
                    seen[name] += call(
                        "/api/" + path.replace("/id/", f"/{number}/"), BODIES.get(route, {}), format="json"
                    ).getvalue()
                    transaction.set_rollback(True)
    for secret in (b'"SECRET"', b"SECRET-gold", b"SECRET-work", b'"ana"', b'"judge"'):
        assert (secret in seen["judge"], secret in seen["ben"]) == (True, False), secret
    assert b"SECRET" not in seen["ben"]
