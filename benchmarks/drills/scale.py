"""Times the everyday pages in a large project and in one ten times larger, turn about."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.drills.browsers import Browser
from benchmarks.drills.campaign import Campaign, Result, databases, start_campaign
from tests.e2e.server import RunningServer

SIZES, ANNOTATORS, TRIALS = (4500, 45_000), 20, 21
ALLOWED_RATIO = 2
# These read the whole project, so they may grow with it.
WHOLE_PROJECT = {
    "searching names": "documents/?search=deal-44",
    "searching texts": "documents/?search=indemnify&within=text",
    "searching spans": "documents/?search=pays&within=spans",
    "agreement": "agreement/",
}
WHOLE_TRIALS, ALLOWED_GROWTH = 3, ALLOWED_RATIO * SIZES[1] / SIZES[0]


def _milliseconds(campaign: Campaign, port: int, page: str) -> float:
    if page in WHOLE_PROJECT:
        visitor, paths = campaign.admin, [f"/api/projects/{campaign.project}/{WHOLE_PROJECT[page]}"]
    else:
        visitor, paths = campaign.pages[page]
    replies = list(map(Browser(port, visitor, patience=120).call, paths))
    assert {reply.status for reply in replies} == {200}
    return 1000 * sum(reply.seconds for reply in replies)


def run(folder: Path) -> Iterator[Result]:
    for name, new_database in databases():
        with ExitStack() as running:
            servers = []
            for size in SIZES:
                own, database = folder / f"{name}-{size}", new_database()
                campaign = start_campaign(own, ANNOTATORS, size, **database)
                servers.append(
                    (campaign, running.enter_context(RunningServer(own, "serve --no-workers", **database)).port)
                )
            for page in (*campaign.pages, *WHOLE_PROJECT):
                repeats, allowed = (WHOLE_TRIALS, ALLOWED_GROWTH) if page in WHOLE_PROJECT else (TRIALS, ALLOWED_RATIO)
                first, *trials = [[_milliseconds(*server, page) for server in servers] for _ in range(1 + repeats)]
                small, large = map(median, zip(*trials, strict=True))
                queries = [own.queries.get(page) for own, _ in servers]
                yield Result(
                    f"{SIZES[0]:,} and {SIZES[1]:,} documents, {name}: {page}",
                    large <= allowed * small and queries[0] == queries[1],
                    f"{small:.0f} and {large:.0f} ms, at first {first[0]:.0f} and {first[1]:.0f}"
                    + f"; {queries[0]} and {queries[1]} queries" * bool(queries[0]),
                )
