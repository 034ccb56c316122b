"""Starting, stopping and crashing, with real processes."""

import os
import signal
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from urllib.error import HTTPError

import pytest

from tests.e2e.client import Client
from tests.e2e.server import DOCSEP, RunningServer, all_gone, wait_until


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_empty_server_is_closed_to_strangers_and_stops_whole(tmp_path, how):
    with RunningServer(tmp_path) as server:
        client = Client(server)
        assert client("/healthz") == {"status": "ok"}
        with pytest.raises(HTTPError, match="401"):
            client("/api/projects/")
        assert server.setup_link
        assert {(server.home / name).stat().st_mode & 0o077 for name in ("secret_key", "docsep.sqlite3")} == {0}
        environment = os.environ | {"DOCSEP_HOME": str(server.home)}
        assert (
            "already running"
            in subprocess.run([DOCSEP, "serve"], env=environment, capture_output=True, text=True).stderr
        )

        workers = server.family
        assert len(workers) == 2
        assert server.stop(how) == (0 if how == signal.SIGINT else -how)
        wait_until(lambda: all_gone(workers))


def test_training_fails_visibly_resumes_after_a_restart_and_can_be_cancelled(tmp_path):
    def job():
        return client(f"/api/runs/{run['id']}/")["job"]

    def wait_for_step(step):
        return wait_until(lambda: job()["stage"] == "Training" and job()["done"] >= step and job()["done"])

    def trainer():
        return next(process for process in server.family if "docsep_app.jobs.training_child" in process.cmdline())

    with RunningServer(tmp_path, "demo") as server:
        client = Client(server)
        client.sign_in("admin", server.password("admin"))
        endless = {"steps": 10**6, "patience": 0}
        run = client("/api/datasets/1/runs/", {"model": "docscript", "preset": "smoke", "settings": endless})
        wait_for_step(20)
        trainer().kill()
        wait_until(lambda: job()["status"] == "failed")
        assert "SIGKILL. If nobody stopped it, memory ran out. Train anew" in job()["error"]

        client(f"/api/jobs/{job()['id']}/retry/", {})
        reached = wait_for_step(40)
        running = server.family
    wait_until(lambda: all_gone(running))

    with RunningServer(tmp_path, "serve", server.port) as server:
        assert server.setup_link is None
        assert wait_for_step(1) >= reached - 10
        child = trainer()
        client(f"/api/jobs/{job()['id']}/cancel/", {})
        wait_until(lambda: job()["status"] == "cancelled")
        assert all_gone([child])
        assert client(f"/api/runs/{run['id']}/")["test"] is None


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(shared_server):
    with closing(HTTPConnection("127.0.0.1", shared_server.port, timeout=20)) as connection:
        connection.request("POST", "/api/projects/1/imports/", headers={"Content-Length": str(10**9)})
        assert connection.getresponse().status == 413
