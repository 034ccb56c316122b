"""The embedded index against OpenSearch, on generated events in ASER's layout.

DOCSEP_OPENSEARCH=CONDA_ENVIRONMENT python -m benchmarks.knowledge.index [--events N]
"""

import argparse
import os
import resource
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import accumulate, islice
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory

from modeling.data.events import Event, lemmatise
from modeling.knowledge.engines.choosing import open_engine
from modeling.knowledge.engines.interface import Query
from modeling.knowledge.indexing import build_knowledge
from modeling.knowledge.retrieval import CANDIDATES, KnowledgeBase, Retrieved, Wanted
from modeling.knowledge.sources.opening import open_source
from tests.knowledge_files import write_aser
from tests.opensearch import running_opensearch

QUERIES, ROUNDS = 5000, 3
VOCABULARIES = {"verb": 3000, "noun": 50_000, "modifier": 2000}


def generated(seed: int) -> Iterator[Event]:
    """Words follow Zipf's law. Half of the nouns have a modifier."""
    random = Random(seed)
    weights = {kind: list(accumulate(1 / rank for rank in range(1, size + 1))) for kind, size in VOCABULARIES.items()}

    def word(kind: str) -> str:
        return f"{kind}{random.choices(range(VOCABULARIES[kind]), cum_weights=weights[kind])[0]}"

    def noun() -> str:
        return f"{word('modifier')} {word('noun')}" if random.random() < 0.5 else word("noun")

    while True:
        yield Event(word("verb"), *(noun() for _ in range(random.choice((1, 2, 2, 3)))))


def write_events(path: Path, size: int) -> Path:
    """With as many edges, to tails of which a few are very common."""

    def row(event: Event) -> tuple[str, str, str, str]:
        subject, *objects = (part.split()[-1] for part in event[1:] if part)
        pattern = ("s-v", "s-v-o", "s-v-o-X-o")[len(objects)]
        return event.phrase, pattern, " ".join([subject, event.verb, *objects]), event.verb

    random = Random(0)
    edges = ((random.randrange(size), int(size * random.random() ** 3), {"Precedence": 1.0}) for _ in range(size))
    return write_aser(path, "2", map(row, islice(generated(0), size)), edges)


def build(source: Path, folder: Path, url: str) -> tuple[float, float]:
    """Seconds, without loading the lemmatiser, and the process's peak in MB."""
    lemmatise("warm")
    started = time.perf_counter()
    build_knowledge([open_source(source)], folder, url)
    return time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def query(name: str, folder: Path) -> list[Retrieved]:
    """Every round has queries of its own. The first two warm up, and the median of the others counts."""
    events, searching, retrieving, results = generated(1), [], [], []
    with KnowledgeBase(folder) as base, closing(open_engine(folder / base.manifest.folder)) as engine:
        for _ in range(2 + ROUNDS):
            queries = [Query(tuple(dict.fromkeys(event.lemmas()))) for event in islice(events, QUERIES)]
            wanted = [Wanted(event) for event in islice(events, QUERIES)]
            started = time.perf_counter()
            engine.search(queries, CANDIDATES)
            searched = time.perf_counter()
            results += base.retrieve(wanted, 3)
            searching.append(QUERIES / (searched - started))
            retrieving.append(QUERIES / (time.perf_counter() - searched))
    engine_alone, whole = median(searching[2:]), median(retrieving[2:])
    print(f"{name}: {engine_alone:,.0f} queries a second, {whole:,.0f} with re-ranking and triples")
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    size = parser.parse_args().events
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh_process:
        small, large = (write_events(Path(scratch, f"{n}.db"), n) for n in (size // 10, size))

        def timed(name: str, source: Path, url: str = "") -> float:
            seconds, megabytes = fresh_process.submit(build, source, Path(scratch, name), url).result()
            print(
                f"{name}: {int(source.stem):,} events indexed in {seconds:.1f} s, within {megabytes:.0f} MB", flush=True
            )
            return seconds

        tenth = timed("a tenth", small)
        print(f"Ten times the events take {timed('tantivy', large) / tenth:.1f} times as long")
        ours = query("tantivy", Path(scratch, "tantivy"))
        with running_opensearch(os.environ["DOCSEP_OPENSEARCH"], heap="2g") as url:
            timed("OpenSearch", large, url)
            theirs = query("OpenSearch", Path(scratch, "OpenSearch"))
    pairs = [(a.chosen, b.chosen) for a, b in zip(ours, theirs, strict=True)]
    print(f"Of {len(pairs):,} queries, {fmean(a is not None for a, _ in pairs):.1%} find an event")
    print(f"An equally scored event: {fmean((a and a.score) == (b and b.score) for a, b in pairs):.2%}")
    print(f"The same event: {fmean((a and a.event) == (b and b.event) for a, b in pairs):.2%}")


if __name__ == "__main__":
    main()
