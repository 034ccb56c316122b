"""Imports annotated files into a new project, builds a dataset, trains a model, and downloads the results.

DOCSEP_TOKEN=... python pipeline.py https://docsep.example.org corpus.zip results/ [MODEL] [PRESET]
"""

import os
import sys
import time
from pathlib import Path
from typing import Any

import requests


class Client:
    def __init__(self, address: str, token: str) -> None:
        self._api, self._session = f"{address.rstrip('/')}/api", requests.Session()
        self._session.headers["Authorization"] = f"Bearer {token}"

    def call(self, method: str, path: str, **options: Any) -> requests.Response:
        reply = self._session.request(method, f"{self._api}/{path}/", timeout=600, **options)
        if not reply.ok:
            sys.exit(f"{method} {path}: {reply.json()['detail']}")
        return reply

    def post(self, path: str, **body: Any) -> Any:
        return self.call("POST", path, json=body).json()

    def wait(self, started: Any) -> Any:
        """Takes any reply that has a job."""
        while (job := self.call("GET", f"jobs/{started['job']['id']}").json())["status"] in ("queued", "running"):
            time.sleep(1)
        if job["status"] != "finished":
            sys.exit(f"The job was {job['status']}. {job['error']}")
        return started

    def download(self, path: str, to: Path) -> None:
        with self.call("GET", path, stream=True) as reply, to.open("wb") as file:
            file.writelines(reply.iter_content(2**20))


def main(address: str, corpus: str, results: str, model: str = "pmi", preset: str = "cpu") -> None:
    api, out = Client(address, os.environ["DOCSEP_TOKEN"]), Path(results)
    out.mkdir(exist_ok=True)
    project = f"projects/{api.post('projects', name=Path(corpus).stem)['id']}"

    with Path(corpus).open("rb") as file:
        upload = f"imports/{api.wait(api.call('POST', f'{project}/imports', files={'files': file}).json())['id']}"
    api.post(upload, owner="gold")
    api.wait(api.call("GET", upload).json())

    dataset = api.wait(api.post(f"{project}/datasets"))
    run = api.wait(api.post(f"datasets/{dataset['id']}/runs", model=model, preset=preset))
    export = api.wait(api.post(f"{project}/exports", to="brat"))

    api.download(f"datasets/{dataset['id']}/download", out / "dataset.zip")
    api.download(f"runs/{run['id']}/download", out / "run.zip")
    api.download(f"exports/{export['job']['id']}", out / "gold.zip")
    test = api.call("GET", f"runs/{run['id']}").json()["test"]
    print(f"{model}: {test['accuracy']:.1%} of {test['questions']} test questions")


if __name__ == "__main__":
    main(*sys.argv[1:]) if 4 <= len(sys.argv) <= 6 else sys.exit(__doc__)
