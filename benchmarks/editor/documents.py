"""The documents that editors are measured on: a given text, with spans and links placed at random."""

import re
from random import Random

from annotation.documents import Document, Link, Span

WORDS, EVENTS, TIMES, LINKS = 2500, 275, 17, 220  # the averages of the DocScript paper's contracts


def reference_document(name: str, source: str, scale: int = 1) -> Document:
    """One link in five joins spans that are far apart. The links fit one time line."""
    random = Random(0)
    text = source[: list(re.finditer(r"\S+", source))[WORDS * scale - 1].end()]
    words = [word.span() for word in re.finditer(r"\b[a-z]{4,}\b", text)]
    places = sorted(random.sample(words, (EVENTS + TIMES) * scale))
    times = set(random.sample(range(len(places)), TIMES * scale))
    spans = [
        Span(f"T{n}", "time", "Time", (place,)) if n in times else Span(f"T{n}", "event", "Event", (place,))
        for n, place in enumerate(places)
    ]
    moment = [random.random() for _ in spans]
    pairs: dict[tuple[int, int], None] = {}
    while len(pairs) < LINKS * scale:
        first = random.randrange(len(spans))
        second = first + (random.randint(10, 150) if random.random() < 0.2 else random.randint(1, 3))
        if second < len(spans):
            pairs[(first, second) if moment[first] < moment[second] else (second, first)] = None
    labels = random.choices(["Before", "Cause", "Condition"], [7, 1, 2], k=len(pairs))
    links = [Link(f"R{n}", labels[n], f"T{a}", f"T{b}") for n, (a, b) in enumerate(pairs)]
    return Document(name, text, tuple(spans), tuple(links))
