import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import TestCase

from docsep_app.models import Dataset, KnowledgeBase
from docsep_app.services import knowledge, projects
from tests.docsep_app.conftest import run_jobs
from tests.knowledge_files import TRIPLES, write_aser
from tests.opensearch import refusing_address


def upload(cast, content=TRIPLES, **fields):
    files = [SimpleUploadedFile("atomic.tsv", content.encode())] if content else []
    reply = cast.admin.post(f"{cast.at_project}/knowledge/", {"files": files, **fields})
    assert reply.status_code == 202, reply.content
    return f"/api/knowledge/{reply.json()['id']}/"


def listed(cast):
    return cast.admin.get(f"{cast.at_project}/knowledge/").json()["results"]


def found(cast, at, verb="signed"):
    return cast.admin.get(f"{at}search/", {"verb": verb}).json()


def test_a_base_is_uploaded_indexed_searched_and_deleted(cast, built):
    at = upload(cast, dataset=Dataset.objects.get().pk)
    assert "its job is queued" in found(cast, at)["detail"]
    run_jobs()
    (base,), row = listed(cast), KnowledgeBase.objects.get()
    assert (base["name"], base["job"]["status"]) == ("atomic.tsv, Dataset 1's graphs", "finished")
    assert [found(cast, at, verb)["event"] for verb in ("signed", "painted")] == ["PersonX signs the contract", "paint"]
    assert found(cast, at, " ")["detail"] == "Give a verb to search for."
    with TestCase.captureOnCommitCallbacks(execute=True):
        assert cast.admin.delete(at).status_code == 204
    assert (listed(cast), row.files.local.exists(), row.uploads.local.exists()) == ([], False, False)


def test_a_linked_file_is_read_where_it_is_and_outlives_its_base(cast, tmp_path):
    aser = write_aser(tmp_path / "KG.db")
    at = f"/api/knowledge/{knowledge.start_indexing(cast.project, cast.admin.user, [('KG.db', aser)]).pk}/"
    run_jobs()
    assert found(cast, at, "departed")["event"] == "he depart away"
    with TestCase.captureOnCommitCallbacks(execute=True):
        cast.admin.delete(at)
    assert aser.exists()


def test_an_unusable_file_fails_the_job_with_its_name(cast):
    assert cast.admin.post(f"{cast.at_project}/knowledge/", {}).status_code == 400
    upload(cast, "Dear all")
    run_jobs()
    assert listed(cast)[0]["job"]["error"].startswith("atomic.tsv is neither an ASER database nor a table")


def test_a_server_that_is_down_fails_the_job_and_a_lost_index_is_built_again(cast, elasticsearch, monkeypatch):
    with refusing_address() as address:
        monkeypatch.setenv("DOCSEP_SEARCH_URL", address)
        at = upload(cast)
        run_jobs()
    job = listed(cast)[0]["job"]
    assert (job["status"], "cannot be reached" in job["error"]) == ("failed", True)
    monkeypatch.setenv("DOCSEP_SEARCH_URL", elasticsearch.url)
    cast.admin.send(f"/api/jobs/{job['id']}/retry/")
    run_jobs()
    assert listed(cast)[0]["manifest"]["engine"] == "Elasticsearch"
    elasticsearch.indices.clear()
    assert "index_not_found" in found(cast, at)["detail"]
    cast.admin.send(at)
    run_jobs()
    assert found(cast, at)["score"] == 4


def test_a_run_shows_any_scored_questions_triples_even_once_its_base_is_deleted(cast, built):
    at = upload(cast, "they pack it,Result,the box is full\nthey pay,isAfter,they owe")
    run_jobs()
    body = {"model": "roberta-tail", "preset": "smoke", "settings": {"steps": 2}, "knowledge": listed(cast)[0]["id"]}
    run, cancelled = (cast.admin.send(f"{built}/runs/", body).json() for _ in range(2))
    cast.admin.send(f"/api/jobs/{cancelled['job']['id']}/cancel/")
    assert "is using" in cast.admin.delete(at).json()["detail"]
    run_jobs()
    cast.admin.delete(at)
    run = cast.admin.get(f"/api/runs/{run['id']}/").json()
    assert (run["knowledge"]["deleted"], run["figures"]["training_events_with_knowledge"]) == (True, 2 / 12)

    def answered(**query):
        return cast.admin.get(f"/api/runs/{run['id']}/questions/", {"split": "test", **query}).json()

    total = run["test"]["questions"]
    shown = [answered(number=number)["prediction"] for number in range(1, total + 1)]
    assert {t["tail"] for one in shown for t in one["explanation"]["triples"]} == {"the box is full", "they owe"}
    assert answered(outcome="right")["matches"] / total == run["test"]["accuracy"]
    assert answered(name=shown[-1]["id"].upper())["prediction"] == shown[-1]
    assert answered(number=total + 1) == {"matches": total, "prediction": None}

    cast.admin.send(f"/api/jobs/{cancelled['job']['id']}/retry/")
    run_jobs()
    assert "has been deleted" in cast.admin.get(f"/api/runs/{cancelled['id']}/").json()["job"]["error"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"model": "roberta-tail", "settings": {"knowledge": "/some/folder"}}, "only on the command line"),
        ({"model": "roberta", "knowledge": "own"}, "uses no knowledge base"),
        ({"model": "roberta-tail", "knowledge": "own"}, "is not ready"),
        ({"model": "roberta-tail", "knowledge": "other"}, "another project"),
    ],
)
def test_a_run_takes_only_a_finished_base_of_its_project(cast, built, body, cause):
    upload(cast)
    other = projects.create_project(cast.admin.user, "Other").project
    ids = {"own": listed(cast)[0]["id"]}
    ids["other"] = knowledge.start_indexing(other, cast.admin.user, [("a", SimpleUploadedFile("a", b""))]).pk
    assert (
        cause
        in cast.admin.send(f"{built}/runs/", body | {"knowledge": ids.get(body.get("knowledge"))}).json()["detail"]
    )
    assert (
        cast.admin.post(f"/api/projects/{other.pk}/knowledge/", {"dataset": Dataset.objects.get().pk}).status_code
        == 404
    )
