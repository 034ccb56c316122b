"""Representation Fusion: attention over triples, then a score (equations 3 to 5)."""

import math

import torch
from torch import Tensor, nn

from modeling.knowledge.triples import RELATIONS


class Fusion(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.relation = nn.Embedding(len(RELATIONS), width)
        self.fuse = nn.Linear(3 * width, width)
        self.score = nn.Linear(2 * width, 1)

    def forward(self, sequences: Tensor, events: Tensor, triples: Tensor, retrieved: Tensor) -> Tensor:
        """A score for each sequence.

        sequences (s, width) and events (e, width) are <s> states; triples (t, 3) holds head, relation and tail
        indices; retrieved (s, t) says which triples belong to which sequence.
            k_i = Linear([head; tail; relation]),  a = softmax(sequence . k_i),  c = sum a_i k_i
            score = Linear([sequence; c])
        The dot products are divided by sqrt(width), or the softmax starts out saturated.
        A sequence with no triples gets c = 0.
        """
        heads, relations, tails = triples.unbind(dim=1)
        keys = self.fuse(torch.cat([events[heads], events[tails], self.relation(relations)], dim=-1))
        affinity = sequences @ keys.T / math.sqrt(keys.shape[1])
        attention = affinity.masked_fill(~retrieved, torch.finfo(affinity.dtype).min).softmax(dim=1) * retrieved
        return self.score(torch.cat([sequences, attention @ keys], dim=-1)).squeeze(-1)
