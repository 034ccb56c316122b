"""What a training document's gold links teach. Nothing here is used for scoring."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from annotation.documents import Document
from annotation.graph.precedence import order_events
from annotation.meanings import Meaning
from annotation.questions.publishing import BY_MEANING
from modeling.data.dataset import Text

RELATION_TYPES = list(Meaning)


@dataclass(frozen=True)
class Graph:
    edges: Tensor  # (2, edges), turned forward
    types: Tensor  # (edges,), indices into RELATION_TYPES


@dataclass(frozen=True)
class Targets:
    graph: Graph
    precedes: Tensor  # (events, events)
    known: Tensor  # (events, events), false where gold says nothing about a pair's order


def targets_of(text: Text, gold: Document) -> Targets:
    index = {event.id: number for number, event in enumerate(text.events)}
    order = order_events(gold, BY_MEANING)
    links = sorted(
        {
            (index[a], index[b], RELATION_TYPES.index(meaning))
            for a, meaning, b in map(BY_MEANING.forward, order.links)
            if a in index and b in index and meaning is not Meaning.NONE
        }
    )
    table = torch.tensor(links, dtype=torch.long).reshape(-1, 3).T
    in_text = np.argsort([index[event.id] for event in order.events])
    precedes = torch.from_numpy(order.precedes[np.ix_(in_text, in_text)])
    known = precedes.clone()
    known[table[0], table[1]] = True
    return Targets(Graph(table[:2], table[2]), precedes, known | known.T)
