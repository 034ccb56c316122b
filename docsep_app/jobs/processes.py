"""Child processes that cannot outlive their parent, however it dies."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path


def spawn(
    module: str,
    *arguments: str,
    output: int | None = None,
    folder: Path | None = None,
    variables: dict[str, str] | None = None,
) -> subprocess.Popen[bytes]:
    """The child gets a session of its own, so that Ctrl-C reaches only the parent, which decides."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=subprocess.STDOUT if output else None,
        cwd=folder,
        env=os.environ | (variables or {}),
        start_new_session=True,
    )


def stop(process: subprocess.Popen[bytes]) -> None:
    """With any process that it started. Nothing is asked nicely: a child's writes are atomic."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    if process.stdin:
        process.stdin.close()


def exit_with_parent() -> None:
    """For a child from `spawn`. The parent holds the other end of its input, which closes when it dies."""

    def wait_for_end_of_input() -> None:
        os.read(0, 1)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=wait_for_end_of_input, daemon=True).start()
