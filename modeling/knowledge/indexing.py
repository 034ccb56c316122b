"""Builds a knowledge base in a folder. What was there stays in use until the new index is complete."""

import hashlib
import re
import shutil
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from filelock import FileLock, Timeout

from annotation.errors import InputError
from annotation.folders import write_atomically
from modeling.knowledge.engines.address import public_address
from modeling.knowledge.engines.choosing import assign_server, discard_index, open_engine
from modeling.knowledge.engines.interface import Engine
from modeling.knowledge.facts import Source
from modeling.knowledge.manifest import FORMAT_VERSION, INDEX_FOLDER, MANIFEST_FILE, KnowledgeManifest, SourceReport
from modeling.knowledge.staging import Report, fill_store, silently
from modeling.knowledge.store import STORE_FILE, Store


def build_knowledge(
    sources: Iterable[Source], folder: Path, url: str = "", report: Report = silently
) -> KnowledgeManifest:
    """With `url`, a server holds the index. Called again with the same contents, it goes on where it stopped."""
    distinct = sorted({source.digest: source for source in sources}.values(), key=lambda source: source.digest)
    if folder.exists() and not (folder.is_dir() and all(map(_is_ours, folder.iterdir()))):
        raise InputError(f"{folder} is neither empty nor a knowledge base. Name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".lock", timeout=0):
            manifest = _build(distinct, folder, url, report)
            write_atomically(folder / MANIFEST_FILE, f"{manifest.model_dump_json(indent=2)}\n")
            for former in _index_folders(folder) - {folder / manifest.folder}:
                discard_index(former, url)
    except Timeout as error:
        raise InputError(f"Another process is importing into {folder}. Wait for it, or name another folder.") from error
    return manifest


def delete_knowledge(folder: Path) -> None:
    for index_folder in _index_folders(folder):
        discard_index(index_folder)
    shutil.rmtree(folder, ignore_errors=True)


def _is_ours(path: Path) -> bool:
    return path.name == MANIFEST_FILE or path.name.startswith(".") or bool(re.fullmatch(INDEX_FOLDER, path.name))


def _index_folders(folder: Path) -> set[Path]:
    return {path for path in folder.glob("index-*") if re.fullmatch(INDEX_FOLDER, path.name)}


def _build(sources: Sequence[Source], folder: Path, url: str, report: Report) -> KnowledgeManifest:
    digest = hashlib.sha256(" ".join(source.digest for source in sources).encode()).hexdigest()
    identity = f"{FORMAT_VERSION} {digest} {url and public_address(url)}"
    own = folder / f"index-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"
    own.mkdir(exist_ok=True)
    if url:
        assign_server(own, url)
    # Opened first, so that a server that is down is known before hours of reading.
    with closing(open_engine(own, url)) as engine:
        reports = fill_store(own / STORE_FILE, sources, report)
        with closing(Store(own)) as store:
            _require_knowledge(reports)
            _fill_index(engine, store, report)
    triples = sum(source.triples for source in reports)
    return KnowledgeManifest(
        digest=digest, folder=own.name, engine=engine.name, events=store.size, triples=triples, sources=reports
    )


def _require_knowledge(reports: Sequence[SourceReport]) -> None:
    for source in reports:
        if source.kind == "triples" and not source.triples:
            left_out = source.describe_left_out()
            cause = source.problems[0] if source.problems else f"Left out: {left_out}." if left_out else ""
            raise InputError(f"{source.name} holds no triple that joins two events. {cause}".strip())


def _fill_index(engine: Engine, store: Store, report: Report) -> None:
    done = engine.prepare()
    while done < store.size:
        report("Indexing events", done, store.size)
        size = engine.batch_size(done)
        engine.add(store.to_index(done, size))
        done += size
    engine.finish()
    if (indexed := engine.size()) != store.size:
        raise InputError(f"{engine.name} holds {indexed:,} of {store.size:,} events. Import into a new folder.")
