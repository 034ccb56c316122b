"""Runs a model in a child process: it can be stopped at once, its crash spares the worker, and CUDA starts fresh."""

import signal
import subprocess
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import TypeVar

from django.conf import settings
from pydantic import BaseModel

from annotation.errors import InputError
from docsep_app.jobs.processes import spawn, stop
from docsep_app.services.jobs import ReportProgress
from modeling.calls import Call

Result = TypeVar("Result", bound=BaseModel)
_LINES_KEPT = 50
_SECONDS_TO_DRAIN = 5


def run_child(module: str, arguments: Sequence[str], look: Callable[[], None], if_killed: str) -> None:
    """`look` is called every second, and once more at the end.

    The child starts in the folder of models, so a model's name finds a folder there and nowhere else. Its output can
    quote a document, and is kept only until the cause of a failure has been read from it.
    """
    settings.MODELS_FOLDER.mkdir(parents=True, exist_ok=True)
    child = spawn(module, *arguments, output=subprocess.PIPE, folder=settings.MODELS_FOLDER)
    last_lines: deque[bytes] = deque(maxlen=_LINES_KEPT)
    reader = Thread(target=last_lines.extend, args=[child.stdout], daemon=True)
    reader.start()
    try:
        look()
        while child.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                child.wait(timeout=1)
            look()
    finally:
        stop(child)
        reader.join(_SECONDS_TO_DRAIN)
    if child.returncode:
        raise InputError(_cause(child.returncode, b"".join(last_lines).decode(errors="replace"), if_killed))


def _cause(status: int, log: str, if_killed: str) -> str:
    if status < 0:
        hint = f" {if_killed}" if -status == signal.SIGKILL else ""
        return f"The model's process was ended by {signal.Signals(-status).name}.{hint}"
    _, found, message = f"\n{log}".rpartition("\nError: ")
    return message.strip() if found else f"The model's process crashed. {log.strip().rpartition(chr(10))[2]}"


def call_in_child(call: Call, result_type: type[Result], report_progress: ReportProgress) -> Result:
    with TemporaryDirectory() as scratch:
        request, reply = Path(scratch, "request.json"), Path(scratch, "reply.json")
        request.write_text(call.model_dump_json(), encoding="utf-8")
        arguments, advice = [type(call).__name__, str(request), str(reply)], "If nobody stopped it, memory ran out."
        run_child("docsep_app.jobs.calling_child", arguments, lambda: report_progress(*call.progress()), advice)
        return result_type.model_validate_json(reply.read_bytes())
