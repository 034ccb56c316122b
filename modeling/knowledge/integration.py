"""The three ways to represent a triple, and the attention over triples (equations 1 to 5 of the paper)."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from modeling.knowledge.facts import Triple
from modeling.knowledge.relations import RELATIONS, WORDINGS

Encode = Callable[[Sequence[str]], Tensor]


class TripleKeys(nn.Module):
    """`forward` gives (triples, width)."""

    def __init__(self, width: int) -> None:
        super().__init__()


class TailOnly(TripleKeys):
    def forward(self, triples: Sequence[Triple], encode: Encode) -> Tensor:
        return encode([triple.tail for triple in triples])


class EventTemplate(TripleKeys):
    def forward(self, triples: Sequence[Triple], encode: Encode) -> Tensor:
        return encode([as_sentence(triple) for triple in triples])


class RepresentationFusion(TripleKeys):
    """k = Linear([head; tail; relation])"""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.relation, self.fuse = nn.Embedding(len(RELATIONS), width), nn.Linear(3 * width, width)
        # Larger ones would give all the attention to one relation from the start.
        nn.init.normal_(self.relation.weight, std=0.02)

    def forward(self, triples: Sequence[Triple], encode: Encode) -> Tensor:
        ends = encode([phrase for triple in triples for phrase in (triple.head, triple.tail)])
        relations = torch.tensor([RELATIONS.index(t.relation) for t in triples], dtype=torch.long, device=ends.device)
        with torch.autocast(ends.device.type, enabled=False):
            return self.fuse(torch.cat([ends[0::2], ends[1::2], self.relation(relations)], dim=-1))


def as_sentence(triple: Triple) -> str:
    return f"{triple.head.rstrip('.')} {WORDINGS[triple.relation]} {triple.tail}"


class KnowledgeAttention(nn.Module):
    def __init__(self, width: int, scaled: bool, interaction: bool) -> None:
        super().__init__()
        self._scale, self._interaction = width**-0.5 if scaled else 1.0, interaction
        self.score = nn.Linear((3 if interaction else 2) * width, 1)

    def forward(self, sequences: Tensor, keys: Tensor, slots: Tensor) -> tuple[Tensor, Tensor]:
        """A score for each sequence, and its attention (s, m).

        sequences (s, width) are <s> states; keys (t, width); slots (s, m) holds each sequence's rows of keys, then -1.
            a_i = softmax(sequence . k_i),  c = sum a_i k_i,  score = Linear([sequence; c])
        A sequence with no triples gets c = 0. With one triple, c is the same for all options and decides nothing,
        which `interaction` mends by adding sequence * c to what is scored. `scaled` divides the dot products by
        sqrt(width): without that the softmax can saturate on the wrong triple, and then learns no more.
        """
        # RoBERTa's states have dot products above 100, where bf16 cannot tell the triples apart.
        with torch.autocast(sequences.device.type, enabled=False):
            own, present = keys[slots], slots >= 0
            affinity = torch.einsum("sw,smw->sm", sequences, own) * self._scale
            attention = affinity.masked_fill(~present, torch.finfo(affinity.dtype).min).softmax(dim=1) * present
            context = torch.einsum("sm,smw->sw", attention, own)
            features = [sequences, context, sequences * context] if self._interaction else [sequences, context]
            return self.score(torch.cat(features, dim=-1)).squeeze(-1), attention
