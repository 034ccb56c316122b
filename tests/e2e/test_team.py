"""A team's server: PostgreSQL, Redis and a bucket, with no disk in common."""

import json
from zipfile import ZipFile

import psycopg
import pytest

from tests.builders import story
from tests.e2e.client import PASSWORD, Client
from tests.e2e.server import RunningServer, run_command, wait_until
from tests.e2e.team import PASSWORDS, Team, compose, run_pipeline
from tests.knowledge_files import TRIPLES

pytestmark = pytest.mark.usefixtures("services")
ADDRESSES = {"DATABASE_URL": "a", "DOCSEP_BROKER_URL": "b", "DOCSEP_STORAGE_URL": "c", "PRIVATE_ADDRESS": "127.0.0.1"}


@pytest.mark.parametrize("names", ["", "gpu", "gpu search private", "remote", "remote gpu"])
def test_compose_files_are_valid_and_have_no_default_secret(names):
    files = ["compose.yaml"] * ("remote" not in names) + [f"compose.{name}.yaml" for name in names.split()]
    assert "Set it in docker/.env" in compose(*files).stderr
    services = json.loads(compose(*files, **PASSWORDS, **ADDRESSES).stdout)["services"]
    for name, service in services.items():
        assert "healthcheck" in service or name == "web"  # its image has one
        assert "user" in service or service["image"].startswith("docsep")
        assert service["volumes"]
        assert {port["host_ip"] for port in service.get("ports", [])} <= {"127.0.0.1"}
    assert (services["trainer"]["image"] == "docsep:cuda") == ("gpu" in names)


def use_knowledge_and_a_tagger(client):
    """Each step reads files that another machine wrote."""
    base = client.finished(client.upload("/api/projects/1/knowledge/", "atomic.tsv", TRIPLES))["id"]
    assert client(f"/api/knowledge/{base}/search/?verb=signed")["event"] == "PersonX signs the contract"
    run = client.finished(
        client("/api/datasets/1/runs/", {"model": "roberta-tail", "preset": "smoke", "knowledge": base})
    )
    assert len(client("/api/datasets/1/leaderboard/")["board"]["rows"]) == 2
    client("/api/projects/1/suggesters/", {"layer": "spans", "preset": "smoke"})
    upload = client.finished(client.upload("/api/projects/1/imports/", "raw.txt", story(50).text))["id"]
    client(f"/api/imports/{upload}/", {})
    for job in client("/api/jobs/")["results"]:
        client.finished(job)
    (raw,) = client("/api/projects/1/documents/?search=raw")["results"]
    asked = client.finished(client(f"/api/runs/{run['id']}/predictions/", {"document": raw["id"]}))
    assert client(f"/api/predictions/{asked['job']['id']}/")["result"]["events_from"] == "tagger"


def test_the_documented_script_runs_across_machines_and_a_backup_brings_it_all_to_one(tmp_path):
    with Team(tmp_path) as team:
        workers = [team.start("worker", "a"), team.start("trainer", "b")]
        assert run_pipeline(team.client, tmp_path, "docscript", "smoke").startswith("docscript: ")
        files = {path.stem: ZipFile(path).namelist() for path in (tmp_path / "results").iterdir()}
        for archive, ending in {"dataset": "test.jsonl", "run": ".safetensors", "gold": "story-5.ann"}.items():
            assert any(name.endswith(ending) for name in files[archive])

        page = team.client("/api/jobs/")
        queues = {worker["name"]: worker["queues"] for worker in page["workers"]}
        assert {job["kind"]: queues[job["worker"]] for job in page["results"]} == {
            **{kind: ["default"] for kind in ("preview", "import", "build", "export")},
            "train": ["gpu"],
        }
        assert all((tmp_path / machine / "alive").exists() for machine in "ab")
        use_knowledge_and_a_tagger(team.client)
        doctor = run_command(tmp_path / "c", "doctor", "--json", **team.environment)
        assert {finding["outcome"] for finding in json.loads(doctor.stdout) if finding["subject"] != "Disk"} == {"ok"}
        assert run_command(tmp_path / "c", "backup", "--out", tmp_path / "backup", **team.environment).returncode == 0

        run = team.client("/api/runs/1/")
        workers[1].stop()
        waiting = team.client("/api/datasets/1/runs/", {"model": "bigram"})["job"]["id"]
        wait_until(lambda: team.client(f"/api/jobs/{waiting}/")["no_worker"])
        with pytest.raises(psycopg.IntegrityError), psycopg.connect(team.environment["DATABASE_URL"]) as database:
            database.execute("UPDATE docsep_app_document SET text = 'Crew', name = NULL")
        logs = "".join(process.output for process in (team.web, *workers)) + doctor.stdout
        logs += (team.postgres.folder / "log").read_text()
        secrets = (team.postgres.password, team.redis.password, team.seaweed.password, PASSWORD, "Traceback", "Crew")
        assert [secret for secret in secrets if secret in logs] == []

    assert run_command(tmp_path / "alone", "restore", tmp_path / "backup").returncode == 0
    with RunningServer(tmp_path / "alone", "serve --no-workers") as server:
        client = Client(server).sign_in("lead", PASSWORD)
        restored = client("/api/runs/1/")
        assert (restored["test"], restored["curve"]) == (run["test"], run["curve"])
        assert client("/api/knowledge/1/search/?verb=signed")["triples"]
        assert client.download("/api/datasets/1/download/").namelist() == files["dataset"]
