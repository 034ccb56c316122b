"""Builds the dense benchmark's dataset, then trains and tests each model once with its `cpu` preset.

DOCSEP_CORPORA=FOLDER .venv/bin/python benchmarks/dense.py OUT [MODEL...]
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from modeling.catalog import ENTRIES


def timed(*arguments: str | Path) -> tuple[Any, float]:
    started = time.monotonic()
    command = [Path(sys.executable).with_name("docsep"), *arguments, "--json"]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return result, time.monotonic() - started


def main() -> None:
    if len(sys.argv) < 2 or "DOCSEP_CORPORA" not in os.environ:
        sys.exit(__doc__)
    corpora, out = Path(os.environ["DOCSEP_CORPORA"]), Path(sys.argv[1])
    manifest, seconds = timed("build", corpora / "narrativetime" / "a1", corpora / "maven-ere", "--out", out / "data")
    print(f"Built {manifest['counts']} in {seconds:.0f} s; digest {manifest['digest'][:12]}\n")
    print("| Model | Validation | Test | 95% interval | Seconds |\n| --- | ---: | ---: | --- | ---: |")
    for model in sys.argv[2:] or [entry.name for entry in ENTRIES]:
        run, seconds = timed("train", model, "--data", out / "data", "--out", out / model, "--test")
        validation, test = run["evaluations"]["validation"], run["evaluations"]["test"]
        interval = " to ".join(f"{end:.1%}" for end in test["interval"])
        print(f"| `{model}` | {validation['accuracy']:.1%} | {test['accuracy']:.1%} | {interval} | {seconds:.0f} |")


if __name__ == "__main__":
    main()
