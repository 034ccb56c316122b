"""Child processes that cannot outlive their parent, however it dies."""

import os
import subprocess
import sys
import threading
from typing import IO


def spawn(module: str, *arguments: str, output: IO[bytes] | None = None) -> subprocess.Popen[bytes]:
    """The child gets a session of its own, so that Ctrl-C reaches only the parent, which decides."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        start_new_session=True,
    )


def stop(process: subprocess.Popen[bytes]) -> None:
    # Nothing is asked nicely: every write of a child is atomic, so it can be cut off anywhere.
    process.kill()
    process.communicate()


def exit_with_parent() -> None:
    """For a child from `spawn`. The parent holds the other end of its input, which closes when it dies."""

    def wait_for_end_of_input() -> None:
        os.read(0, 1)
        os._exit(1)

    threading.Thread(target=wait_for_end_of_input, daemon=True).start()
