from docsep_app.models import Dataset, Run
from docsep_app.services import knowledge
from tests.docsep_app.conftest import run_jobs
from tests.llm_mock import KEY, running_llm


def test_one_action_runs_the_models_and_each_version_ranks_only_its_own(cast, built):
    at, plan = f"{built}/leaderboard/", {"models": ["bigram", "random"], "seeds": 2}
    assert cast.admin.get(at).json() == {"board": None, "unfinished": []}
    assert cast.admin.send(at, plan).json() == {"started": 4, "kept": 0}
    cast.admin.send(f"{at}cancel/")
    assert cast.admin.send(at, plan | {"seeds": 1}).json() == {"started": 2, "kept": 0}
    assert cast.admin.send(at, plan | {"seeds": 1}).json() == {"started": 0, "kept": 2}
    other = cast.admin.send(f"{cast.at_project}/datasets/", {"max_per_document": 5}).json()["id"]
    run_jobs()
    board = cast.admin.get(at).json()["board"]
    tested = {
        run.model: run.job.result["evaluations"]["test"]["accuracy"] for run in Run.objects.exclude(job__result=None)
    }
    assert ({row["model"]: row["accuracy"] for row in board["rows"]}, Run.objects.count()) == (tested, 4)
    assert cast.admin.get(f"/api/datasets/{other}/leaderboard/").json()["board"] is None
    assert b"\\toprule" in cast.admin.get(f"{at}table/", {"to": "tex"}).content

    worst = board["rows"][-1]
    mistakes = cast.admin.get(f"{at}mistakes/", {"wrong": worst["key"]}).json()
    assert mistakes["matches"] == round(board["questions"] * (1 - worst["accuracy"]))
    chosen = {answer["key"]: answer["chosen"] for answer in mistakes["found"]["answers"]}
    assert (len(chosen), len(mistakes["found"]["events"])) == (2, 9)
    assert chosen[worst["key"]] != mistakes["found"]["question"]["answer"]
    assert cast.admin.get(at, {"folds": "7"}).status_code == 400

    checkers = [cast.ana, cast.ben]
    check = cast.admin.send(f"{built}/checks/", {"checkers": [p.user.pk for p in checkers]}).json()["id"]
    for question in Dataset.objects.get(number=1).checkings.get().questions.order_by("pk"):
        assert cast.admin.get(at).json()["board"]["people"] == []
        for person in checkers:
            person.send(f"/api/checks/{check}/answers/", {"question": question.pk, "choice": question.key})
    people = {"name": "People, on test questions", "accuracy": 1, "questions": board["questions"]}
    assert cast.admin.get(at).json()["board"]["people"] == [people]


def test_a_bad_plan_starts_nothing(cast, built):
    plans = (
        {"models": ["pmi", "oracle"]},
        {"models": ["pmi"], "folds": [1, 2]},
        {"models": ["pmi", "sgnn-int-senti"], "settings": {"atomic": "/etc"}},
        {"models": ["pmi", "llm-cot"], "settings": {"backend": "endpoint"}},
    )
    assert [cast.admin.send(f"{built}/leaderboard/", plan).status_code for plan in plans] == [400] * 4
    assert not Run.objects.exists()


def test_atomic_comes_from_a_knowledge_base_and_the_endpoints_key_stays_on_the_server(
    cast, built, tmp_path, monkeypatch
):
    (file := tmp_path / "atomic.tsv").write_text("PersonX pays\txIntent\tto own it\nPersonX pays\txReact\thappy\n")
    base = knowledge.start_indexing(cast.project, cast.admin.user, [(file.name, file)])
    run_jobs()
    with running_llm(monkeypatch):
        settings = {"backend": "endpoint", "language_model": "mock", "steps": 1}
        plan = {
            "models": ["sgnn-int-senti", "llm-zero-shot"],
            "preset": "smoke",
            "atomic": base.pk,
            "settings": settings,
        }
        cast.admin.send(f"{built}/leaderboard/", plan)
        run_jobs()
        rows = cast.admin.get(f"{built}/leaderboard/").json()["board"]["rows"]
        pages = [
            cast.admin.get(f"/api/runs/{row['runs'][0]}/{part}").getvalue()
            for row in rows
            for part in ("", "download/")
        ]
    details = {row["model"]: row["detail"] for row in rows}
    assert details == {
        "llm-zero-shot": "smoke preset, mock, backend=endpoint",
        "sgnn-int-senti": "smoke preset, steps=1, atomic=atomic.tsv",
    }
    assert any(b"Pretrained on 1 intents" in page for page in pages)
    assert not any(KEY.encode() in page for page in pages)
