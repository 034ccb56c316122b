"""Takes a worker, Redis and PostgreSQL away from a team's server while it trains."""

import signal
import time
from collections.abc import Iterator
from pathlib import Path

from celery import Celery

from benchmarks.drills.campaign import Result, is_sound, query
from benchmarks.drills.training import Training, trainers
from docsep_app.jobs.celery import RUN_JOB
from tests.e2e.server import all_gone, wait_until
from tests.e2e.team import Team, run_pipeline

OUTAGE_SECONDS = 10


def _attempts(team: Team, job: int) -> int:
    return int(query(team.folder, team.environment, f"SELECT attempt FROM docsep_app_job WHERE id = {job}")[0][0])


def _start_export(team: Team) -> int:
    return int(team.client("/api/projects/1/exports/", {"to": "brat"})["job"]["id"])


def run(folder: Path) -> Iterator[Result]:
    with Team(folder, durable=True) as team:
        worker, first = team.start("worker", "a"), team.start("trainer", "b")
        run_pipeline(team.client, folder)
        (training := Training(team.client)).advance()
        time.sleep(OUTAGE_SECONDS)
        step, family, killed = training.advance(), first.family, time.monotonic()
        first.stop(signal.SIGKILL)
        wait_until(lambda: training.job["no_worker"])
        is_clean, others = all_gone(family), [team.start("trainer", name) for name in "cd"]
        (resumed,) = wait_until(training.resumed_from, 300)
        yield Result(
            "Worker killed in training",
            is_clean and len(trainers(*others)) == 1 and _attempts(team, training.job_id) == 2,
            f"Killed at step {step}; the job showed “No worker”; a worker with another data folder resumed from step "
            f"{resumed} after {time.monotonic() - killed:.0f} s; {'no' if is_clean else 'a'} process was left",
        )

        (trainer,) = trainers(*others)
        team.redis.stop()
        export = _start_export(team)
        time.sleep(OUTAGE_SECONDS)
        team.redis.start()
        restarted, ending = time.monotonic(), team.client.ended(export)["status"]
        yield Result(
            f"Redis down for {OUTAGE_SECONDS} s, and emptied",
            ending == "finished" and _attempts(team, export) == 1 and trainers(*others) == [trainer],
            f"An export asked for meanwhile {ending} {time.monotonic() - restarted:.0f} s later, in "
            f"{_attempts(team, export)} attempt; training went on to step {training.advance()}",
        )

        team.start("worker", "e")
        with Celery(broker=team.environment["DOCSEP_BROKER_URL"], set_as_current=False) as sender:
            export = _start_export(team)
            for job, queue in [(export, "default"), (training.job_id, "gpu")] * 2:
                sender.send_task(RUN_JOB, args=[job], queue=queue)
        ending = team.client.ended(export)["status"]
        time.sleep(OUTAGE_SECONDS)
        more = _attempts(team, export) - 1 + _attempts(team, training.job_id) - 2
        yield Result(
            "Messages delivered three times",
            ending == "finished" and not more and trainers(*others) == [trainer],
            f"For a new export and the running training, each with a spare worker: {more} extra attempts",
        )

        team.postgres.stop()
        refusal = team.client.status_of("/api/projects/")
        time.sleep(OUTAGE_SECONDS)
        team.postgres.start()
        step, ending = training.advance(), team.client.ended(_start_export(team))["status"]
        running = trainers(*others)
        how = "went on" if running == [trainer] else f"resumed from step {training.resumed_from()[-1]}"
        training.act("cancel")
        is_over = team.client.ended(training.job_id)["status"] == "cancelled" and not trainers(*others)
        is_whole = is_sound(folder / "a", **team.environment)
        everyone = [process for machine in (worker, *others) for process in machine.family]
    yield Result(
        f"PostgreSQL crashed, and down for {OUTAGE_SECONDS} s",
        (refusal, ending, len(running)) == (503, "finished", 1) and is_over and is_whole and all_gone(everyone),
        f"Requests got {refusal} meanwhile; training {how} to step {step}, in {len(running)} process; "
        f"the next export {ending}",
    )
