"""Answers one of `modeling.calls`, tied to the life of the worker that started it."""

from pathlib import Path

from docsep_app.jobs.processes import exit_with_parent
from modeling import calls
from modeling.terminal import new_app, run_commands

app = new_app("Answers a call.")


@app.command()
def answer(name: str, request: Path, reply: Path) -> None:
    call: calls.Call = getattr(calls, name).model_validate_json(request.read_bytes())
    reply.write_text(call.answer().model_dump_json(), encoding="utf-8")


if __name__ == "__main__":
    exit_with_parent()
    run_commands(app)
