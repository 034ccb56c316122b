"""Drives DocSEP's editor."""

from dataclasses import dataclass
from functools import partial
from random import Random

from playwright.sync_api import Page

from benchmarks.editor import stopwatch
from tests.e2e.person import Person

_RUNS = 9
_KEY_GAP = 60  # milliseconds: faster than people type
# The browser's own measure of input to presented frame. It rounds to 8 ms, and reports nothing under 16.
_SHORTEST_REPORTED = 16
_WATCH_KEYS = f"""() => {{
  window.slowKeys = [];
  const keep = (list) => slowKeys.push(...list.getEntriesByName("keydown").map(({{ duration }}) => duration));
  new PerformanceObserver(keep).observe({{ type: "event", durationThreshold: {_SHORTEST_REPORTED} }});
}}"""


@dataclass(frozen=True)
class Stretch:
    """A hundred edits by keyboard."""

    latencies: list[float]
    heap_bytes: int
    nodes: int


def measure(person: Person) -> tuple[list[float], list[stopwatch.Save]]:
    page, url = person.page, person.page.url
    stopwatch.watch_opening(page, ".mark", 1)
    openings = [stopwatch.time_opening(page, url) for _ in range(_RUNS)]
    saves = []
    for _ in range(_RUNS):
        person.keys("j")
        page.wait_for_timeout(300)
        saves.append(stopwatch.time_saving(page, "/edits/", partial(person.keys, "Delete")))
    return openings, saves


def keep_editing(person: Person, stretches: int) -> list[Stretch]:
    """Marks a word and links it to an earlier span, over and over. Labels are random, so some links contradict."""
    page, random, results = person.page, Random(0), []
    page.evaluate(_WATCH_KEYS)
    for _ in range(stretches):
        goal, presses = person.stored()["revision"] + 100, 0
        while missing := max(0, goal - person.stored()["revision"]):
            for _ in range((missing + 1) // 2):
                for key in ("ArrowRight", "e", random.choice("1237"), "k", "k", "Enter", "j", "j", "j"):
                    page.keyboard.press(key)
                    page.wait_for_timeout(_KEY_GAP)
                    presses += 1
        slow = page.evaluate("slowKeys.splice(0)")
        results.append(Stretch(slow + [_SHORTEST_REPORTED] * (presses - len(slow)), *_memory(page)))
    return results


def _memory(page: Page) -> tuple[int, int]:
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    return tools.send("Runtime.getHeapUsage")["usedSize"], tools.send("Memory.getDOMCounters")["nodes"]
