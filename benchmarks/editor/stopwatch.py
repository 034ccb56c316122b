"""Times that are taken inside the page, in the same way for both tools. All are in milliseconds."""

from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import Page

_WATCH_OPENING = """window.opened = (async () => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  while (document.querySelectorAll(%r).length < %d) await frame();
  let ready = await frame();
  for (let [last, quick] = [ready, 0]; quick < 5; ) {
    const now = await frame();
    [ready, quick, last] = now - last < 100 ? [ready, quick + 1, now] : [now, 0, now];
  }
  return ready;
})()"""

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


def watch_opening(page: Page, marks: str, count: int) -> None:
    page.add_init_script(_WATCH_OPENING % (marks, count))


def time_opening(page: Page, url: str) -> float:
    """Until the marks are drawn and the page keeps up: five frames in a row, each within 100 ms."""
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    return float(page.evaluate("window.opened"))


def time_saving(page: Page, path: str, act: Callable[[], None]) -> Save:
    page.evaluate(_WATCH_SAVING, path)
    with page.expect_response(lambda reply: path in reply.url, timeout=0) as reply:
        act()
    if not reply.value.ok:
        raise RuntimeError(f"Saving failed: {reply.value.text()}")
    return Save(*page.evaluate("window.saved"))
