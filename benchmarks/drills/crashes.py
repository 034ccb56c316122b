"""Kills the web server again and again while people edit as fast as it answers."""

import signal
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from benchmarks.drills.browsers import UNREACHABLE, Annotator
from benchmarks.drills.campaign import Result, databases, is_sound, start_campaign
from tests.e2e.server import RunningServer

KILLS, ANNOTATORS = 50, 4


def run(folder: Path) -> Iterator[Result]:
    for name, new_database in databases():
        yield _drill(name, folder / name, new_database())


def _edit_until_refused(person: Annotator) -> int:
    while (status := person.edit().status) == 200:
        pass
    return status


def _drill(name: str, folder: Path, database: dict[str, str]) -> Result:
    campaign, random = start_campaign(folder, ANNOTATORS, 0, **database), Random(0)
    server = RunningServer(folder, "serve --no-workers", **database)
    people = [Annotator(server.port, login) for login in campaign.annotators]
    endings: set[int] = set()
    ahead: Counter[int | None] = Counter()  # of what was acknowledged: 1 where the kill came before the reply
    with ThreadPoolExecutor(ANNOTATORS) as pool:
        for _ in range(KILLS):
            editing = [pool.submit(_edit_until_refused, person) for person in people]
            time.sleep(random.uniform(0.1, 0.6))
            server.stop(signal.SIGKILL)
            endings |= {one.result() for one in editing}
            server = RunningServer(folder, "serve --no-workers", server.port, **database)
            ahead.update(None if (has := p.stored()) is None else has - p.acknowledged for p in people)
    with server:
        is_exact = all(person.edit().status == 200 and person.stored() == person.acknowledged for person in people)
    faults = sum(count for difference, count in ahead.items() if difference not in (0, 1))
    return Result(
        f"Web server killed {KILLS} times, {name}",
        is_exact and not faults and endings == {UNREACHABLE} and is_sound(folder, **database),
        f"{sum(person.acknowledged for person in people):,} edits acknowledged; {faults} found lost or doubled; "
        f"{ahead[1]} were stored but not acknowledged, and were sent again",
    )
