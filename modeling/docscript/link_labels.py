"""The temporal and the causal label of every event pair: what the link extractor learns and is scored on."""

from collections.abc import Sequence

import torch
from torch import Tensor

from annotation.meanings import SYMMETRIC, Meaning
from modeling.docscript.targets import RELATION_TYPES, Graph, Targets
from modeling.evaluation.matches import Match

_MERGED = {
    Meaning.MEETS: Meaning.BEFORE,
    Meaning.SAME: Meaning.EQUAL,
    Meaning.STARTS: Meaning.OVERLAP,
    Meaning.ENDS: Meaning.OVERLAP,
}


class LabelSet:
    """Label 0 is no link. Then come the meanings, and then the directed ones read backwards."""

    def __init__(self, *meanings: Meaning) -> None:
        self._meanings = meanings
        directed = [label for label, meaning in enumerate(meanings, start=1) if meaning not in SYMMETRIC]
        self.backwards = list(range(len(meanings) + 1)) + directed
        for backward, forward in enumerate(directed, start=len(meanings) + 1):
            self.backwards[forward] = backward

    def __len__(self) -> int:
        return len(self.backwards)

    def of(self, targets: Targets) -> Tensor:
        """(events, events). A pair whose order gold entails is `before`, whether or not a link says so."""
        labels = torch.zeros_like(targets.precedes, dtype=torch.uint8)
        for label, meaning in enumerate(self._meanings, start=1):
            types = [n for n, other in enumerate(RELATION_TYPES) if _MERGED.get(other, other) is meaning]
            a, b = targets.graph.edges[:, torch.isin(targets.graph.types, torch.tensor(types))]
            labels[a, b], labels[b, a] = label, self.backwards[label]
        if Meaning.BEFORE in self._meanings:
            before = self._meanings.index(Meaning.BEFORE) + 1
            labels[targets.precedes], labels[targets.precedes.T] = before, self.backwards[before]
        return labels

    def graph(self, labels: Tensor) -> Graph:
        edges, types = [], []
        for label, meaning in enumerate(self._meanings, start=1):
            found = labels == label
            edges.append((found.triu(1) if meaning in SYMMETRIC else found).nonzero().T)
            types.append(torch.full((edges[-1].shape[1],), RELATION_TYPES.index(meaning)))
        return Graph(torch.cat(edges, dim=1), torch.cat(types))

    def counts(self, gold: Tensor, predicted: Tensor) -> tuple[int, int, int]:
        """Links that are right in label and direction, links found, and links in gold. Each pair counts once."""
        wanted, found = gold.triu(1), predicted.triu(1)
        return int(((wanted == found) & (wanted > 0)).sum()), int(found.count_nonzero()), int(wanted.count_nonzero())

    def score(self, gold: Sequence[Tensor], predicted: Sequence[Tensor]) -> Match:
        return Match.of(*(sum(own) for own in zip((0, 0, 0), *map(self.counts, gold, predicted), strict=True)))


LABEL_SETS = {
    "temporal": LabelSet(Meaning.BEFORE, Meaning.CONTAINS, Meaning.EQUAL, Meaning.OVERLAP),
    "causal": LabelSet(Meaning.CAUSES, Meaning.CONDITIONS),
}
Labels = dict[str, Tensor]  # by the name of the label set


def labels_of(targets: Targets) -> Labels:
    return {name: label_set.of(targets) for name, label_set in LABEL_SETS.items()}


def graph_of(labels: Labels) -> Graph:
    graphs = [label_set.graph(labels[name]) for name, label_set in LABEL_SETS.items()]
    return Graph(torch.cat([graph.edges for graph in graphs], dim=1), torch.cat([graph.types for graph in graphs]))


def scores_of(gold: Sequence[Labels], predicted: Sequence[Labels]) -> dict[str, Match]:
    return {
        name: label_set.score([labels[name] for labels in gold], [labels[name] for labels in predicted])
        for name, label_set in LABEL_SETS.items()
    }
