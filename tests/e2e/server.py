"""A real `docsep serve` or `docsep demo`, on a free port of the loopback address."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

DOCSEP = str(Path(sys.executable).with_name("docsep"))


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


class RunningServer:
    def __init__(self, folder: Path, command="serve", port=0, program=DOCSEP, **environment):
        self.home, self._log = folder / "home", folder / f"{command}-{time.monotonic_ns()}.log"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DOCSEP_", "DJANGO_", "DATABASE_"))}
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [program, command, "--port", str(port)],
                cwd=folder,
                env=inherited | {"DOCSEP_HOME": str(self.home), "DOCSEP_CACHE": str(folder / "cache")} | environment,
                stdout=log,
                stderr=log,
            )
        wait_until(lambda: "Press Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.address, port = re.search(r"(http://127\.0\.0\.1:(\d+))/", self.output).groups()
        self.port = int(port)

    @property
    def output(self):
        return self._log.read_text()

    @property
    def setup_link(self):
        found = re.search(r"http://\S+/setup#\S+", self.output)
        return found and found.group()

    def password(self, username):
        return re.search(rf"^  \w+ +{username} +(\w+)$", self.output, re.MULTILINE)[1]

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()
