"""The operator's commands, on the sample campaign."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from zipfile import ZipFile

import pytest

from tests.e2e.client import PASSWORD, Client
from tests.e2e.server import RunningServer, environment_for, run_command, wait_until
from tests.e2e.team import ROOT
from tests.services import Postgres


def docsep(folder, *arguments, fails=False, **environment):
    done = run_command(folder, *arguments, **environment)
    assert (bool(done.returncode), "Traceback" in done.stderr) == (fails, False), done.stdout + done.stderr
    return " ".join((done.stdout + done.stderr).split())


def manage(folder, *arguments, **environment):
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.check_output(command, env=environment_for(folder, **environment), text=True)


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "home/docsep.sqlite3", isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def contents(backup):
    """But for what backing up and restoring add themselves."""
    with ZipFile(backup) as archive:
        return {
            name: list(map(json.loads, archive.read(name).splitlines()))
            if name.startswith("tables/")
            else archive.read(name)
            for name in archive.namelist()
            if "adminaction" not in name and name != "docsep-backup.json"
        }


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    with RunningServer(folder, "demo") as server:
        # A job that is running would be restored as waiting.
        wait_until(lambda: sql(folder, "SELECT DISTINCT status FROM docsep_app_job") == [("finished",)])
        docsep(folder, "backup", "--out", folder / "backup")
        assert "already running" in docsep(folder, "restore", folder / "backup", "--replace", fails=True)
    server.folder, server.backup = folder, folder / "backup"
    return server


@pytest.fixture
def copy(original, tmp_path):
    shutil.copytree(original.home, tmp_path / "home")
    return tmp_path


@pytest.mark.usefixtures("services")
def test_a_sqlite_backup_goes_into_postgresql_unchanged(original, tmp_path):
    with Postgres() as postgres:
        database = postgres.new_database()
        docsep(tmp_path, "restore", original.backup, **database)
        docsep(tmp_path, "backup", "--out", tmp_path / "again", **database)
        before = contents(original.backup)
        assert len(before["tables/docsep_app.edit.jsonl"]) > 20
        assert contents(tmp_path / "again") == before
        assert "Replaying the edits gives the stored annotations" in docsep(tmp_path, "doctor", **database)
        with RunningServer(tmp_path, "serve --no-workers", **database) as server:
            client = Client(server).sign_in("admin", original.password("admin"))
            known = {project["id"] for project in client("/api/projects/")["results"]}
            assert client("/api/projects/", {"name": "New"})["id"] > max(known)


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-1000], lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:], lambda data: b""],
)
def test_a_damaged_backup_is_refused(original, copy, damage):
    (copy / "damaged").write_bytes(damage(original.backup.read_bytes()))
    assert "checksum is wrong" in docsep(copy, "restore", copy / "damaged", "--replace", fails=True)
    assert sql(copy, "SELECT * FROM docsep_app_edit") == sql(original.folder, "SELECT * FROM docsep_app_edit")


def test_nothing_is_overwritten_unasked_and_what_is_replaced_is_kept(original, copy):
    sql(copy, "UPDATE docsep_app_project SET name = 'Newer'")
    assert original.backup.stat().st_mode & 0o077 == 0
    assert "already exists" in docsep(copy, "backup", "--out", original.backup, fails=True)
    assert "Verified the backup" in docsep(copy, "restore", original.backup, "--verify-only")
    assert "already has data" in docsep(copy, "restore", original.backup, fails=True)
    assert set(sql(copy, "SELECT name FROM docsep_app_project")) == {("Newer",)}
    docsep(copy, "restore", original.backup, "--replace")
    assert ("Newer",) not in sql(copy, "SELECT name FROM docsep_app_project")
    (kept,) = (copy / "home/backups").iterdir()
    assert "Newer" in contents(kept)["tables/docsep_app.project.jsonl"][0]


def test_serving_backs_up_an_older_database_and_that_backup_restores(copy):
    manage(copy, "migrate", "docsep_app", "0008")
    assert "Run `docsep serve` on it first" in docsep(copy, "worker", fails=True)
    with RunningServer(copy, "serve --no-workers") as server:
        (kept,) = (copy / "home/backups").iterdir()
        assert str(kept) in server.output
    assert "tables/docsep_app.apitoken.jsonl" not in contents(kept)
    docsep(copy, "restore", kept, "--replace")
    assert "failed" not in docsep(copy, "doctor")


def test_the_doctor_finds_each_kind_of_damage(copy):
    sql(copy, "DELETE FROM docsep_app_storedlink WHERE id = (SELECT min(id) FROM docsep_app_storedlink)")
    sql(copy, "UPDATE docsep_app_tally SET count = count + 1")
    next(copy.glob("home/datasets/*/test.jsonl")).write_text("")
    assert "These checks failed: Edits, Counts, Files." in docsep(copy, "doctor", fails=True)
    assert "These checks failed: Edits, Files." in docsep(copy, "doctor", "--recount", fails=True)


def test_a_locked_out_admin_is_let_back_in_from_the_command_line(copy):
    token = docsep(copy, "reset-password", "Admin").partition("#")[2]
    with RunningServer(copy, "serve --no-workers") as server:
        assert Client(server)("/api/invitation/", {"token": token, "password": PASSWORD})["username"] == "admin"


def test_behind_a_proxy_djangos_checks_are_clean_and_only_https_is_answered(copy):
    def get(path, **headers):
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request("GET", path, headers={"Host": "docsep.example", **headers})
            return connection.getresponse()

    public = {"DOCSEP_URL": "https://docsep.example"}
    assert "no issues (0 silenced)" in manage(copy, "check", "--deploy", "--fail-level", "DEBUG", **public)
    with RunningServer(copy, "serve --no-workers", **public) as server:
        assert (get("/jobs").headers["Location"], get("/healthz").status) == ("https://docsep.example/jobs", 200)
        headers = get("/", **{"X-Forwarded-Proto": "https"}).headers
    assert "Secure" in headers["Set-Cookie"]
    assert headers["Strict-Transport-Security"].startswith("max-age=")
    assert headers["Content-Security-Policy"].startswith("default-src 'self'")
