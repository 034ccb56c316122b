"""What a question is like: how far its chain stretches, and which kinds of link it follows."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from annotation.meanings import CAUSAL
from annotation.questions.browsing import DatasetIndex
from annotation.text import TOKEN

_EDGES = [0, 25, 50, 100, 200, 400, 800, 1600, 3200]
LENGTHS = [*(f"{low}\u2013{high - 1}" for low, high in pairwise(_EDGES)), f"{_EDGES[-1]}+"]
LINK_KINDS = TEMPORAL, CAUSAL_EARLIER, CAUSAL_LAST = [
    "Temporal links only",
    "A causal link in the context",
    "A causal link to the answer",
]


class Traits(NamedTuple):
    length: str  # the tokens from the chain's first event in the text to its last, the answer included
    links: str


def traits_of(index: DatasetIndex, documents: Iterable[str]) -> dict[str, Traits]:
    """By the ids of these documents' questions."""
    traits = {}
    for name in set(documents):
        document, graph = index.document(name)
        tokens = [token.start() for token in TOKEN.finditer(document.text)]
        events = {e.id: (bisect_left(tokens, e.start), bisect_left(tokens, e.end)) for e in document.events}
        causal = {link.id for link in graph.links if link.meaning in CAUSAL}
        for question in index.questions(name):
            starts, ends = zip(
                *(events[e] for e in (*question.context, question.options[question.answer])), strict=True
            )
            steps = [not causal.isdisjoint(step.links) for step in question.justification.steps]
            traits[question.id] = Traits(
                LENGTHS[bisect_right(_EDGES, max(ends) - min(starts)) - 1],
                CAUSAL_LAST if any(steps[-1:]) else CAUSAL_EARLIER if any(steps) else TEMPORAL,
            )
    return traits
