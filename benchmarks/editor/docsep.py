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


def measure(person: Person) -> stopwatch.Timings:
    page, marks = person.page, stopwatch.Marks(".mark", 1)
    in_new_tab = [stopwatch.time_new_tab(person.context, page.url, marks) for _ in range(_RUNS)]
    from_list, saves = [], []
    for _ in range(_RUNS):
        page.get_by_role("link", name="All documents").click()
        page.get_by_role("button", name="More for").click()
        from_list.append(stopwatch.time_opening(page.get_by_role("menuitem", name="Open gold"), marks))
    for _ in range(_RUNS):
        person.keys("j")
        page.wait_for_timeout(300)
        saves.append(stopwatch.time_saving(page, "/edits/", partial(person.keys, "Delete")))
    return stopwatch.Timings(from_list, in_new_tab, saves)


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
        results.append(Stretch(slow + [_SHORTEST_REPORTED] * (presses - len(slow)), *page_memory(page)))
    return results


def page_memory(page: Page) -> tuple[int, int]:
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    return tools.send("Runtime.getHeapUsage")["usedSize"], tools.send("Memory.getDOMCounters")["nodes"]
