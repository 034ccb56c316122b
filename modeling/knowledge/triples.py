"""Event knowledge as (head, relation, tail) triples, and the training graphs as a source of them."""

from collections.abc import Iterator
from typing import NamedTuple

from annotation.meanings import Meaning
from annotation.questions.publishing import BY_MEANING
from modeling.data.dataset import TrainingData
from modeling.data.events import Event, event_of

# ASER's relations.
RELATIONS = (
    "Precedence",
    "Succession",
    "Synchronous",
    "Reason",
    "Result",
    "Condition",
    "Contrast",
    "Concession",
    "Conjunction",
    "Instantiation",
    "Restatement",
    "ChosenAlternative",
    "Alternative",
    "Exception",
    "Co_Occurrence",
)
_RELATION_OF = {
    Meaning.BEFORE: "Precedence",
    Meaning.MEETS: "Precedence",
    Meaning.CONTAINS: "Synchronous",
    Meaning.EQUAL: "Synchronous",
    Meaning.OVERLAP: "Synchronous",
    Meaning.CAUSES: "Result",
    Meaning.CONDITIONS: "Condition",
}


class Triple(NamedTuple):
    head: Event
    relation: str
    tail: Event


class Evidence(NamedTuple):
    triple: Triple
    weight: float
    source: str  # the fingerprint of the text that it comes from


def from_training_graphs(data: TrainingData) -> Iterator[Evidence]:
    """A link weighs more the closer its events lie: in a closed graph, most links join unrelated events."""
    for text, gold in data.gold().items():
        index = {mention.id: number for number, mention in enumerate(text.events)}
        events = [event_of(mention).lemmatised() for mention in text.events]
        weights: dict[Triple, float] = {}
        for source, meaning, target in dict.fromkeys(map(BY_MEANING.forward, gold.links)):
            if meaning in _RELATION_OF and source in index and target in index and source != target:
                head, tail = index[source], index[target]
                # ASER reads "head if tail".
                if meaning is Meaning.CONDITIONS:
                    head, tail = tail, head
                triple = Triple(events[head], _RELATION_OF[meaning], events[tail])
                weights[triple] = max(weights.get(triple, 0), 1 / abs(head - tail))
        yield from (Evidence(triple, weight, text.fingerprint) for triple, weight in weights.items())
