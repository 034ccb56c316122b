"""An OpenAI-compatible endpoint on the loopback address."""

import json
import re
from contextlib import contextmanager
from uuid import uuid4

from modeling.baselines.llm import backends
from tests.builders import STEPS
from tests.loopback import JsonHandler, serving

KEY = "sk-made-up-for-tests"


def knows_the_steps(prompt):
    """Answers rightly about a `story`."""
    if asked := re.search(r"\[2\] (\w+) relate to the event \[1\] (\w+)", prompt):
        return "It comes after." if STEPS.index(asked[1]) > STEPS.index(asked[2]) else "Before"
    last = STEPS.index(re.search(r"after \[\d+\] (\w+)\?", prompt)[1])
    options = re.findall(r"^\(([A-Z])\) (\w+)", prompt, re.MULTILINE)
    return f"The answer is {min(options, key=lambda option: (STEPS.index(option[1]) - last) % len(STEPS))[0]}."


class _Handler(JsonHandler):
    def do_POST(self):
        server, request = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        given = self.headers["Authorization"]
        if not self.path.endswith("/v1/chat/completions"):
            return self.reply(404, {})
        if given != f"Bearer {KEY}":
            return self.reply(401, {"error": {"message": f"Incorrect API key provided: {given}"}})
        if server.refusals:
            return self.reply(server.refusals.pop(0), {"error": given}, Retry_After=0, Location=server.address)
        server.prompts.append(prompt := request["messages"][0]["content"])
        self.reply(200, {"choices": [{"message": {"role": "assistant", "content": server.answer(prompt)}}]})


@contextmanager
def running_llm(monkeypatch):
    """The statuses in its `refusals` are given first. Its path is new each time, so no reply is cached yet."""
    with serving(_Handler) as server:
        server.refusals, server.prompts, server.answer = [], [], knows_the_steps
        server.environment = {
            "DOCSEP_LLM_URL": f"{server.address}/{uuid4().hex}/v1/",
            "DOCSEP_LLM_KEY": KEY,
            "no_proxy": "127.0.0.1",
        }
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(backends, "FIRST_WAIT_SECONDS", 0.0001)
        yield server
