"""A team edits steadily, and then a backup is made under that load and restored."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.drills.browsers import Annotator, Reply
from benchmarks.drills.campaign import Result, databases, is_sound, query, start_campaign
from tests.e2e.server import RunningServer, run_command

ANNOTATORS = {"SQLite": 20, "PostgreSQL": 100}
PACE, LONE_SECONDS, LOAD_SECONDS = 2, 40, 300
ALLOWED_RATIO = 5


def run(folder: Path) -> Iterator[Result]:
    for name, new_database in databases():
        yield from drill(name, folder, new_database)


@contextmanager
def _editing(people: list[Annotator]) -> Iterator[list[Reply]]:
    """Each edit falls at a random moment of its two seconds, so requests bunch up as real ones do."""
    replies: list[Reply] = []
    stopping, started = threading.Event(), time.monotonic()

    def work(number: int) -> None:
        random, slot = Random(number), 0
        while not stopping.wait(started + PACE * (slot + random.random()) - time.monotonic()):
            replies.append(people[number].edit())
            slot += 1

    with ThreadPoolExecutor(len(people)) as pool:
        outcomes = pool.map(work, range(len(people)))
        try:
            yield replies
        finally:
            stopping.set()
        list(outcomes)


def _milliseconds(replies: list[Reply]) -> tuple[float, float]:
    """The median and the 95th percentile."""
    times = [reply.seconds * 1000 for reply in replies]
    return median(times), quantiles(times, n=20)[-1]


def _errors(replies: list[Reply]) -> int:
    return sum(reply.status != 200 for reply in replies)


def drill(name: str, folder: Path, new_database: Callable[[], dict[str, str]]) -> Iterator[Result]:
    live, restored, backup, database = (
        folder / name,
        folder / f"{name}-restored",
        folder / f"{name}.docsep",
        new_database(),
    )
    campaign = start_campaign(live, ANNOTATORS[name], 0, **database)
    with RunningServer(live, **database) as server:
        people = [Annotator(server.port, login) for login in campaign.annotators]
        with _editing(people[:1]) as alone:
            time.sleep(10)  # until the workers have started
            alone.clear()
            time.sleep(LONE_SECONDS)
        with _editing(people) as replies:
            time.sleep(LOAD_SECONDS)
            steady, before, started = list(replies), [person.acknowledged for person in people], time.monotonic()
            is_made = run_command(live, "backup", "--out", backup, **database).returncode == 0
            seconds = time.monotonic() - started
        is_whole = all(person.stored() == person.acknowledged for person in people)
    (lone, _), (middle, high), during = _milliseconds(alone), _milliseconds(steady), replies[len(steady) :]
    yield Result(
        f"{len(people)} annotators, {name}",
        is_whole and not _errors(steady) and high <= ALLOWED_RATIO * lone,
        f"{len(steady):,} edits, {_errors(steady)} errors; median {middle:.0f} ms; 95th percentile {high:.0f} ms, "
        f"{high / lone:.1f} times a lone annotator's median of {lone:.0f} ms",
    )
    database = new_database()
    is_restored = is_made and run_command(restored, "restore", backup, **database).returncode == 0
    revisions = dict(query(restored, database, "SELECT id, revision FROM docsep_app_work"))
    kept = [revisions[login.work] for login in campaign.annotators]
    lost = sum(max(0, needed - has) for needed, has in zip(before, kept, strict=True))
    yield Result(
        f"Backup under that load, {name}",
        is_restored and not lost and not _errors(during) and is_sound(restored, **database),
        f"Took {seconds:.1f} s, with {_errors(during)} errors in {len(during)} edits meanwhile (95th percentile "
        f"{_milliseconds(during)[1]:.0f} ms); the restored copy lacks {lost} of the {sum(before):,} earlier edits",
    )
