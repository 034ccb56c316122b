"""Asks a backend only what it has not answered before. The cache holds replies, and a digest of each prompt."""

import hashlib
import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing

from modeling.baselines.llm.backends import Backend
from modeling.cache import cache_folder


def ask(backend: Backend, prompts: Sequence[str]) -> list[str]:
    """Each reply is stored as it comes, so a run that fails has not paid for nothing."""
    keys = {prompt: hashlib.sha256(json.dumps([backend.identity, prompt]).encode()).digest() for prompt in prompts}
    (folder := cache_folder("replies")).mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / "replies.sqlite3", timeout=60, isolation_level=None)) as cache:
        cache.execute("CREATE TABLE IF NOT EXISTS replies (key BLOB PRIMARY KEY, reply TEXT NOT NULL)")
        stored = (
            (p, cache.execute("SELECT reply FROM replies WHERE key = ?", [key]).fetchone()) for p, key in keys.items()
        )
        known = {prompt: json.loads(row[0]) for prompt, row in stored if row}
        new = sorted(keys.keys() - known.keys(), key=lambda prompt: (len(prompt), prompt))
        for prompt, reply in zip(new, backend.replies(new), strict=True):
            cache.execute("INSERT OR REPLACE INTO replies VALUES (?, ?)", [keys[prompt], json.dumps(reply)])
            known[prompt] = reply
    return [known[prompt] for prompt in prompts]
