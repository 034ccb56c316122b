"""Keeps what a dataset's events retrieved from an index, so that the next run need not ask again."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from uuid import uuid4

from modeling.cache import cache_folder
from modeling.knowledge.facts import Triple
from modeling.knowledge.retrieval import Wanted

_FILES_KEPT = 20


def remembered(index: str, wanted: Sequence[Wanted], retrieve: Callable[[], list[list[Triple]]]) -> list[list[Triple]]:
    """`index` stands for the knowledge and all settings that affect the result. The cache may be lost at any time."""
    folder = cache_folder("retrieval")
    key = json.dumps([version("docsep"), version("simplemma"), index, wanted])
    path = folder / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
    with suppress(OSError, ValueError):
        results = decode(json.loads(path.read_bytes()))
        path.touch()
        return results
    results = retrieve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        scratch = folder / uuid4().hex
        scratch.write_text(json.dumps(encode(results)), encoding="utf-8")
        scratch.replace(path)
        for unused in sorted(folder.iterdir(), key=os.path.getmtime)[:-_FILES_KEPT]:
            unused.unlink()
    return results


def encode(results: Sequence[Sequence[Triple]]) -> dict[str, list]:
    """Many events get the same triples, so each triple is written once."""
    numbers: dict[Triple, int] = {}
    found = [[numbers.setdefault(triple, len(numbers)) for triple in triples] for triples in results]
    return {"triples": list(numbers), "found": found}


def decode(content: dict[str, list]) -> list[list[Triple]]:
    triples = [Triple(*triple) for triple in content["triples"]]
    return [[triples[number] for number in numbers] for numbers in content["found"]]
