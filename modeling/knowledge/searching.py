"""One search, as the command and the page show it."""

from pathlib import Path

from pydantic import BaseModel

from annotation.errors import InputError
from modeling.data.events import Event
from modeling.knowledge.retrieval import THRESHOLD, KnowledgeBase, Wanted

TRIPLES_SHOWN = 50


class FoundTriple(BaseModel):
    head: str
    relation: str
    tail: str


class FoundEvent(BaseModel):
    event: str
    bm25: float
    equal_parts: list[str]
    score: int
    chosen: bool


class KnowledgeSearch(BaseModel):
    lemmas: str
    event: str | None
    score: int  # of the best candidate, even if that is below the threshold
    threshold: int
    triples: list[FoundTriple]
    candidates: list[FoundEvent]


def search(folder: Path, event: Event, url: str = "", limit: int = TRIPLES_SHOWN) -> KnowledgeSearch:
    if not event.verb.strip():
        raise InputError("Give a verb to search for.")
    with KnowledgeBase(folder, url) as base:
        ((candidates, chosen, triples),) = base.retrieve([Wanted(event)], limit)
    return KnowledgeSearch(
        lemmas=" ".join(event.lemmas()),
        event=chosen.event.text if chosen else None,
        score=candidates[0].score if candidates else 0,
        threshold=THRESHOLD,
        triples=[FoundTriple(**triple._asdict()) for triple in triples],
        candidates=[
            FoundEvent(
                event=c.event.text,
                bm25=round(c.bm25, 3),
                equal_parts=list(c.equal_parts),
                score=c.score,
                chosen=c is chosen,
            )
            for c in candidates
        ],
    )
