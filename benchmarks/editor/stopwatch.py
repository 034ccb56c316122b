"""Times that are taken inside the page, in the same way for both tools. All are in milliseconds."""

from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import BrowserContext, Locator, Page

# Drawn, and keeping up: five frames in a row, each within 100 ms.
_WATCH_OPENING = """window.opened = (async () => {
  let clicked = 0;
  addEventListener("mousedown", (event) => (clicked = event.timeStamp), true);
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  while (document.querySelectorAll(%r).length < %d)
    if ((await frame()) - clicked > 600_000) throw new Error("The marks were not drawn within ten minutes.");
  let ready = await frame();
  for (let [last, quick] = [ready, 0]; quick < 5; ) {
    const now = await frame();
    [ready, quick, last] = now - last < 100 ? [ready, quick + 1, now] : [now, 0, now];
  }
  return ready - clicked;
})(); null"""

_WATCH_SAVING = """(path) => {
  let acted;
  for (const type of ["keydown", "mousedown"]) addEventListener(type, (e) => (acted = e.timeStamp), true);
  window.saved = new Promise((done) =>
    new PerformanceObserver((list, observer) => {
      const request = list.getEntries().find(({ name }) => name.includes(path));
      if (!request) return;
      observer.disconnect();
      done([request.responseEnd - acted, request.duration]);
    }).observe({ type: "resource" }),
  );
}"""


@dataclass(frozen=True)
class Save:
    from_action: float
    request_alone: float


@dataclass(frozen=True)
class Timings:
    from_list: list[float]
    in_new_tab: list[float]
    saves: list[Save]


@dataclass(frozen=True)
class Marks:
    """What a page holds once its marked text is drawn."""

    selector: str
    count: int


def time_opening(link: Locator, marks: Marks) -> float:
    link.page.wait_for_timeout(1000)
    link.page.evaluate(_WATCH_OPENING % (marks.selector, marks.count))
    link.click()
    return float(link.page.evaluate("window.opened"))


def time_new_tab(context: BrowserContext, url: str, marks: Marks) -> float:
    with context.new_page() as page:
        page.add_init_script(_WATCH_OPENING % (marks.selector, marks.count))
        page.wait_for_timeout(1000)
        page.goto(url, wait_until="commit")
        return float(page.evaluate("window.opened"))


def time_saving(page: Page, path: str, act: Callable[[], None]) -> Save:
    page.evaluate(_WATCH_SAVING, path)
    with page.expect_response(lambda reply: path in reply.url, timeout=0) as reply:
        act()
    if not reply.value.ok:
        raise RuntimeError(f"Saving failed: {reply.value.text()}")
    return Save(*page.evaluate("window.saved"))
