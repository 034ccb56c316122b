"""A real `docsep serve` or `docsep demo`, on a free port of the loopback address."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

DOCSEP = str(Path(sys.executable).with_name("docsep"))


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


def environment_for(folder, **environment):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DOCSEP_", "DJANGO_", "DATABASE_", "AWS_"))}
    folder.mkdir(exist_ok=True)
    return inherited | {"DOCSEP_HOME": str(folder / "home"), "DOCSEP_CACHE": str(folder / "cache")} | environment


def run_command(folder, *arguments, **environment):
    return subprocess.run(
        [DOCSEP, *map(str, arguments)], env=environment_for(folder, **environment), capture_output=True, text=True
    )


def all_gone(processes):
    def is_gone(process):
        try:
            return not process.is_running() or process.status() == "zombie"
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))


class Running:
    """A command that goes on until it is stopped."""

    def __init__(self, folder, *arguments, program=DOCSEP, **environment):
        self.home, self._log = folder / "home", folder / f"{arguments[0]}-{time.monotonic_ns()}.log"
        variables = environment_for(folder, **environment)
        with self._log.open("w") as log:
            self.process = subprocess.Popen([program, *arguments], cwd=folder, env=variables, stdout=log, stderr=log)
        wait_until(lambda: "Press Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output

    @property
    def output(self):
        return self._log.read_text()

    @property
    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()


class RunningServer(Running):
    def __init__(self, folder: Path, command="serve", port=0, **options):
        super().__init__(folder, *command.split(), "--port", str(port), **options)
        self.address, port = re.search(r"(http://127\.0\.0\.1:(\d+))/", self.output).groups()
        self.port = int(port)

    @property
    def setup_link(self):
        found = re.search(r"https?://\S+/setup#\S+", self.output)
        return found and found.group()

    def password(self, username):
        return re.search(rf"^  \w+ +{username} +(\w+)$", self.output, re.MULTILINE)[1]
