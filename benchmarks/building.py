"""Times `docsep build` on one fully ordered document, and on corpora up to MAVEN-ERE's size.

DOCSEP_CORPORA=FOLDER .venv/bin/python -m benchmarks.building
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, cycle, islice
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from annotation.documents import Document
from annotation.formats.reading import read_paths
from annotation.formats.writing import Format, Writer
from tests.builders import annotate

EVENTS = 275
SIZES = (448, 4480)


def write_fully_ordered(folder: Path) -> None:
    steps = [f"w{number}" for number in range(EVENTS)]
    text = " ".join(f"Then the party shall duly and promptly {step} it." for step in Random(0).sample(steps, EVENTS))
    links = ",".join(f"{a} Before {b}" for a, b in combinations(steps, 2))
    _write(folder, [annotate(text, ",".join(steps), links=links)])


def write_corpus(folder: Path, sample: Path, size: int) -> None:
    """Each copy has its letters swapped by a key of its own, which gives a different text with the same graph."""

    def ciphered(number: int, document: Document) -> Document:
        key = str.maketrans(ascii_lowercase, "".join(Random(number).sample(ascii_lowercase, 26)))
        return replace(document, name=f"copy-{number}", text=document.text.translate(key))

    _write(folder, map(ciphered, range(size), islice(cycle(read_paths([sample]).documents), size)))


def _write(folder: Path, documents: Iterable[Document]) -> None:
    for name, pieces in Writer(Format.JSONL, list).files(documents):
        with (folder / name).open("w", encoding="utf-8") as file:
            file.writelines(pieces)


def measure(title: str, folder: Path, *options: str) -> None:
    started, program = time.monotonic(), Path(sys.executable).with_name("docsep")
    command = [str(program), "build", str(folder), "--out", str(folder / "data"), *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    seconds, manifest = time.monotonic() - started, json.loads((folder / "data" / "manifest.json").read_text())
    chains, questions = (
        sum(split["chains"] for split in manifest["statistics"].values()),
        sum(manifest["counts"].values()),
    )
    print(f"| {title} | {chains:,} | {questions:,} | {seconds:.1f} | {usage.ru_maxrss // 1000} |", flush=True)


def main() -> None:
    if "DOCSEP_CORPORA" not in os.environ:
        sys.exit(__doc__)
    print("| Input | Chains | Questions | Seconds | Peak memory, MB |")
    with TemporaryDirectory() as scratch:
        write_fully_ordered(Path(scratch))
        measure(f"One document of {EVENTS} events", Path(scratch), "--split", "100:0:0")
    for size in SIZES:
        with TemporaryDirectory() as scratch:
            write_corpus(Path(scratch), Path(os.environ["DOCSEP_CORPORA"]) / "maven-ere", size)
            measure(f"{size:,} documents", Path(scratch))


if __name__ == "__main__":
    main()
