"""Reads the editor's text as an eye would: by where things are drawn."""

import re
import time
from functools import cache

_CHARACTERS = """const charactersOf = (row) => {
  let unit = 0;
  return [...row.textContent].map((character) => {
    const range = new Range();
    range.setStart(row.firstChild, unit);
    range.setEnd(row.firstChild, (unit += character.length));
    return { character, box: range.getBoundingClientRect() };
  });
};"""

_ENDS = f"""async (pane, [start, end]) => {{
  {_CHARACTERS}
  const rows = () => [...pane.querySelectorAll(".surface-text")];
  const rowOf = (at) =>
    rows().find((row) => at >= row.dataset.start && at - row.dataset.start < [...row.textContent].length);
  const boxAt = (at) => charactersOf(rowOf(at))[at - rowOf(at).dataset.start].box;
  const scroll = async (by) => {{
    pane.scrollBy(0, by);
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  }};
  while (!rowOf(start)) await scroll(pane.clientHeight * (start < rows()[0]?.dataset.start ? -1 : 1));
  const {{ top, bottom }} = pane.getBoundingClientRect();
  if (boxAt(start).top < top + 50 || boxAt(start).top > bottom - 100)
    await scroll(boxAt(start).top - (top + bottom) / 2);
  const [first, last] = [boxAt(start), boxAt(end - 1)];
  return [[first.left + 1, (first.top + first.bottom) / 2], [last.right - 1, (last.top + last.bottom) / 2]];
}}"""

_MARKED_WORDS = f"""() => {{
  {_CHARACTERS}
  const words = new Map();
  for (const row of document.querySelectorAll(".surface-row")) {{
    const characters = charactersOf(row.querySelector(".surface-text"));
    const boxes = [...row.querySelectorAll(".mark rect")].map((box) => [box.parentNode, box.getBoundingClientRect()]);
    for (const [mark, {{ left, right }}] of boxes.sort(([, a], [, b]) => a.left - b.left)) {{
      const inside = characters.filter(({{ box }}) => box.left >= left && box.right <= right);
      const part = inside.map(({{ character }}) => character).join("").trim();
      words.set(mark.dataset.span, [...(words.get(mark.dataset.span) ?? []), part]);
    }}
  }}
  return [...words.values()].map((parts) => parts.join(" "));
}}"""

_COVERED_TEXT = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((found) => found.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const [text, labels] = [boxes(".surface-text"), boxes(".links rect, .code rect, [role=toolbar]")];
  const chips = boxes(".links rect");
  return [...labels, ...boxes(".links path")].filter((box) => text.some((row) => meet(box, row))).length +
    chips.filter((box) => chips.some((other) => other !== box && meet(box, other))).length;
}"""


def open_work(page):
    return page.request.get("/api" + re.search(r"/work/\d+", page.url).group() + "/").json()


@cache
def _text_at(page, url):
    """Remembered, because the server may be down later."""
    return open_work(page)["text"]


def ends_of(page, words, occurrence=0):
    """Scrolls to the words, and gives the screen positions of their two ends."""
    page.locator(".surface-text").first.wait_for()
    place = list(re.finditer(re.escape(words), _text_at(page, page.url)))[occurrence].span()
    return page.locator(".surface-pane").evaluate(_ENDS, place)


def expect_marks(page, words):
    deadline = time.monotonic() + 20
    while (marked := page.evaluate(_MARKED_WORDS)) != list(words) and time.monotonic() < deadline:
        page.wait_for_timeout(50)
    assert marked == list(words)


def row_places(page):
    return page.locator(".surface-text").evaluate_all(
        "(rows) => rows.map((row) => [row.textContent, row.getBoundingClientRect().x, row.getBoundingClientRect().y])"
    )


def collisions(page):
    """How many lines and labels lie on the text, or labels on each other."""
    return page.evaluate(_COVERED_TEXT)


def words_by_span(work):
    return {span["id"]: " ".join(work["text"][a:b] for a, b in span["fragments"]) for span in work["spans"]}


def links_in_words(work):
    words = words_by_span(work)
    return {f"{words[link['source']]} {link['label']} {words[link['target']]}" for link in work["links"]}
