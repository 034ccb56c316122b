"""Questions in the making, as arrays. Events are numbered in text order."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from annotation.graph.timeline import BoolMatrix
from annotation.questions.audit import Integers

NO_DRAFT = -1


@dataclass(frozen=True)
class Slots:
    """A slot is a chain that ends with its answer. Each of its drafts is a set of distractors; one at most is used."""

    chains: Integers  # [slot, event]
    distractors: Integers  # [slot, draft, distractor]
    unordered: BoolMatrix  # [slot]
    patterns: Integers  # [slot, draft], or NO_DRAFT

    def __len__(self) -> int:
        return len(self.chains)

    def __getitem__(self, which: Integers | BoolMatrix) -> "Slots":
        return Slots(*(getattr(self, field.name)[which] for field in fields(self)))

    @classmethod
    def joined(cls, parts: Sequence["Slots"]) -> "Slots":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def chosen(self, drafts: Integers) -> "Slots":
        """Only the given draft of each slot, and no slot that has none."""
        used = np.flatnonzero(drafts != NO_DRAFT)
        draft = used[:, None], drafts[used, None]
        return Slots(self.chains[used], self.distractors[draft], self.unordered[used], self.patterns[draft])
