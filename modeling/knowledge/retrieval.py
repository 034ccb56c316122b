"""Finds an event's knowledge: search, re-rank, then take the best event's triples (section 4.2)."""

from collections import defaultdict

from modeling.data.events import Event
from modeling.knowledge.index import EventIndex
from modeling.knowledge.triples import RELATIONS, Triple

CANDIDATES = 10
SAME_VERB, SAME_OTHER_PART, THRESHOLD = 4, 2, 4


def match_score(query: Event, stored: Event) -> int:
    points = (SAME_VERB, SAME_OTHER_PART, SAME_OTHER_PART, SAME_OTHER_PART)
    return sum(worth for worth, ours, theirs in zip(points, query, stored, strict=True) if ours and ours == theirs)


def retrieve(index: EventIndex, event: Event, own_source: str, limit: int) -> list[Triple]:
    """The weightiest triples of the best match. Nothing comes from the question's own text."""
    lemmas = event.lemmatised()
    best = max(
        index.search(lemmas, own_source, CANDIDATES),
        key=lambda found: match_score(lemmas, found),
        default=None,
    )
    if best is None or match_score(lemmas, best) < THRESHOLD:
        return []
    weights: dict[Triple, float] = defaultdict(float)
    for item in index.evidence_about(best, own_source):
        weights[item.triple] += item.weight
    return sorted(weights, key=lambda triple: (-weights[triple], RELATIONS.index(triple.relation), triple))[:limit]
