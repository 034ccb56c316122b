import errno
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from annotation.errors import DISK_FULL
from docsep_app.jobs import tasks
from docsep_app.jobs.crew import places
from docsep_app.models import Job
from docsep_app.queries.exports import ExportReport
from docsep_app.queries.jobs import served_queues, state_of
from docsep_app.services import jobs


@pytest.fixture
def job(cast):
    job = Job(project=cast.project, created_by=cast.admin.user, kind="build")
    jobs.enqueue(job)
    return job


@pytest.fixture
def sent(monkeypatch):
    messages = []
    monkeypatch.setattr(jobs.app, "send_task", lambda name, args, queue: messages.append((*args, queue)))
    return messages


def state(job):
    job.refresh_from_db()
    return state_of(job, served_queues())


def long_ago(field):
    Job.objects.update(**{field: timezone.now() - timedelta(hours=1)})


def test_a_second_delivery_does_nothing(job, monkeypatch):
    calls = []
    monkeypatch.setitem(tasks.HANDLERS, "build", lambda *_: calls.append(1) or ExportReport(folders={}))
    for _ in range(2):
        tasks.perform(job.pk, "worker")
    assert (calls, state(job).status) == ([1], "finished")


def test_a_crash_shows_its_cause_and_can_be_tried_again(job, monkeypatch):
    monkeypatch.setitem(tasks.HANDLERS, "build", lambda *_: 1 / 0)
    tasks.perform(job.pk, "worker")
    assert (state(job).status, job.result) == ("failed", None)
    assert "ZeroDivisionError: division by zero" in job.error
    jobs.retry(job)
    assert (state(job).status, job.error) == ("queued", "")


def test_a_waiting_job_says_when_no_worker_serves_its_queue(job):
    jobs.sweep("trainer", ["gpu"])
    assert state(job).no_worker
    jobs.sweep("builder", ["default"])
    assert not state(job).no_worker


def test_the_sweep_sends_a_lost_message_again(job, sent):
    jobs.sweep("worker", ["default"])
    assert sent == []
    long_ago("sent_at")
    for _ in range(2):
        jobs.sweep("worker", ["default"])
    assert sent == [(job.pk, "default")]


def test_a_silent_attempt_is_replaced_and_can_no_longer_write(job, sent):
    silent = jobs.claim(job.pk, "gone")
    long_ago("heartbeat_at")
    jobs.sweep("alive", ["default"])
    assert jobs.claim(job.pk, "alive").attempt == 2
    assert not jobs.heartbeat(silent, "", 0, 0)
    assert not jobs.end(silent, "finished", result={})


def test_a_job_that_keeps_killing_its_worker_fails_but_restarts_cost_nothing(job):
    for crashed in (False, False, False, True, True, True):
        assert jobs.claim(job.pk, "worker")
        jobs.release("worker", crashed)
    assert state(job).status == "failed"
    assert "died 3 times" in job.error


def test_a_cancelled_job_never_starts(job):
    jobs.cancel(job)
    assert (jobs.claim(job.pk, "worker"), state(job).status) == (None, "cancelled")


def test_a_job_that_loses_the_database_is_queued_again_and_one_on_a_full_disk_says_so(job, monkeypatch):
    faults = [OSError(errno.ENOSPC, "No space"), OperationalError()]

    def fail(*arguments):
        raise faults.pop()

    monkeypatch.setitem(tasks.HANDLERS, "build", fail)
    tasks.perform(job.pk, "worker")
    assert state(job).status == "queued"
    tasks.perform(job.pk, "worker")
    assert (state(job).status, job.error) == ("failed", DISK_FULL)


def test_the_jobs_page_shows_workers_and_what_waits_for_none(cast, job):
    jobs.sweep("trainer", ["gpu"], "GPU 0: A card")
    page = cast.admin.get("/api/jobs/").json()
    assert page["workers"] == [{"name": "trainer", "queues": ["gpu"], "device": "GPU 0: A card", "is_busy": False}]
    assert [(row["kind"], row["job"]["no_worker"]) for row in page["results"]] == [("build", True)]


@pytest.mark.parametrize(
    ("visible", "each", "cards"),
    [(None, 1, ["GPU-a", "GPU-b", "GPU-c"]), ("2,0", 1, ["GPU-c", "GPU-a"]), (None, 2, ["GPU-a,GPU-b"]), ("", 1, [""])],
)
def test_each_card_gets_a_worker(tmp_path, monkeypatch, visible, each, cards):
    (tool := tmp_path / "nvidia-smi").write_text("#!/bin/sh\nprintf '0, GPU-a, A\\n1, GPU-b, B\\n2, GPU-c, C\\n'")
    tool.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    if visible is not None:
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert [device.cards for _, device in places(["gpu"], each)] == cards
