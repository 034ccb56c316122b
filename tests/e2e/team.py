"""What docker/compose.yaml runs, as plain processes on loopback, each with a data folder of its own."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from annotation.formats.writing import Format, export
from tests.builders import story
from tests.e2e.client import Client
from tests.e2e.server import Running, RunningServer
from tests.services import Postgres, Redis, Seaweed, program

ROOT = Path(__file__).parents[2]
PASSWORDS = {f"{name}_PASSWORD": f"made-up-{name}" for name in ("POSTGRES", "REDIS", "ELASTIC")}


def compose(*files, **variables):
    chosen = [part for name in files for part in ("--file", ROOT / "docker" / name)]
    command = [program("docker-compose"), "--env-file", os.devnull, *chosen, "config", "--format", "json"]
    return subprocess.run(command, env={"PATH": os.environ["PATH"], **variables}, capture_output=True, text=True)


class Team(ExitStack):
    def __init__(self, folder, durable=False):
        super().__init__()
        self.folder, self._services = folder, json.loads(compose("compose.yaml", **PASSWORDS).stdout)["services"]
        with ExitStack() as starting:
            postgres = Postgres(durable, options=self._services["postgres"]["command"][1:])
            self.postgres, self.redis, self.seaweed = map(starting.enter_context, (postgres, Redis(), Seaweed()))
            self.environment = self.postgres.new_database() | self.redis.environment | self.seaweed.environment
            command = " ".join(self._services["web"]["command"][1:]).replace("0.0.0.0", "127.0.0.1")
            self.web = starting.enter_context(RunningServer(folder / "web", command, **self.environment))
            self.client = Client(self.web).become_first_admin(self.web)
            self.push(starting.pop_all())

    def start(self, service, machine):
        alive = {"DOCSEP_ALIVE_FILE": str(self.folder / machine / "alive")}
        arguments = self._services[service]["command"][1:]
        return self.enter_context(Running(self.folder / machine, *arguments, **self.environment, **alive))


def run_pipeline(client, folder, *choices):
    """The manual's script, on some stories. Its results are in `folder`/results."""
    export([story(number) for number in range(6)], Format.BRAT).save(folder / "stories")
    corpus = shutil.make_archive(folder / "stories", "zip", folder / "stories")
    done = subprocess.run(
        [sys.executable, ROOT / "docs/examples/pipeline.py", client.address, corpus, folder / "results", *choices],
        env=os.environ | {"DOCSEP_TOKEN": client.new_token(), "no_proxy": "127.0.0.1"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
