"""Runs a model in a child process: it can be stopped at once, its crash spares the worker, and CUDA starts fresh."""

import signal
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from pydantic import BaseModel

from annotation.errors import InputError
from docsep_app.jobs.processes import spawn, stop
from docsep_app.models import Job
from docsep_app.services.jobs import ReportProgress
from docsep_app.storage import job_log
from modeling.calls import Call

Result = TypeVar("Result", bound=BaseModel)


def run_child(job: Job, module: str, arguments: Sequence[str], look: Callable[[], None], if_killed: str) -> None:
    """`look` is called every second, and once more at the end."""
    with job_log(job.key).open("wb") as log:
        child = spawn(module, *arguments, output=log)
    try:
        look()
        while child.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                child.wait(timeout=1)
            look()
    finally:
        stop(child)
    if child.returncode:
        raise InputError(_cause(child.returncode, job_log(job.key).read_text(errors="replace"), if_killed))
    job_log(job.key).unlink()


def _cause(status: int, log: str, if_killed: str) -> str:
    if status < 0:
        hint = f" {if_killed}" if -status == signal.SIGKILL else ""
        return f"The model's process was ended by {signal.Signals(-status).name}.{hint}"
    _, found, message = f"\n{log}".rpartition("\nError: ")
    return message.strip() if found else f"The model's process crashed. {log.strip().rpartition(chr(10))[2]}"


def call_in_child(job: Job, call: Call, result_type: type[Result], report_progress: ReportProgress) -> Result:
    with TemporaryDirectory() as scratch:
        request, reply = Path(scratch, "request.json"), Path(scratch, "reply.json")
        request.write_text(call.model_dump_json(), encoding="utf-8")
        arguments, advice = [type(call).__name__, str(request), str(reply)], "If nobody stopped it, memory ran out."
        run_child(job, "docsep_app.jobs.calling_child", arguments, lambda: report_progress(*call.progress()), advice)
        return result_type.model_validate_json(reply.read_bytes())
