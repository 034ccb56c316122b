"""A training that never ends by itself, for faults to interrupt."""

import re
from collections.abc import Callable
from typing import Any

import psutil

from tests.e2e.server import Running, wait_until


def trainers(*machines: Running) -> list[psutil.Process]:
    return [p for machine in machines for p in machine.family if "docsep_app.jobs.training_child" in p.cmdline()]


class Training:
    def __init__(self, client: Callable[..., Any]) -> None:
        settings = {"steps": 10**6, "patience": 0}
        started = client("/api/datasets/1/runs/", {"model": "docscript", "preset": "smoke", "settings": settings})
        self._client, self._path, self.job_id = client, f"/api/runs/{started['id']}/", started["job"]["id"]

    @property
    def job(self) -> Any:
        return self._client(self._path)["job"]

    def advance(self, steps: int = 20) -> int:
        """Waits until it has made so many more, and gives the step."""

        def step_past(least: int) -> int:
            job = self.job
            assert job["status"] in ("queued", "running"), job
            return job["done"] if job["stage"] == "Training" and job["done"] > least else 0

        first = wait_until(lambda: step_past(0), 300)
        return int(wait_until(lambda: step_past(first + steps), 300))

    def resumed_from(self) -> list[int]:
        return [int(step) for step in re.findall(r"checkpoint at step (\d+)", str(self._client(self._path)["log"]))]

    def act(self, action: str) -> None:
        self._client(f"/api/jobs/{self.job_id}/{action}/", {})
