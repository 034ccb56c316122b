"""Keeps as many questions as it can while no cheap rule does much better than chance."""

from collections.abc import Mapping
from itertools import zip_longest

import numpy as np

from annotation.questions.audit import Draft, rule_names
from annotation.questions.recipes import Slot
from annotation.questions.settings import BuildSettings

MARGIN_OVER_CHANCE = 0.05
SPARE_HITS = 2  # so that small splits survive


def keep_under_quotas(slots: Mapping[str, list[Slot]], settings: BuildSettings) -> dict[str, list[Draft]]:
    """Fills one split. The quotas hold after every question taken, so they hold at the end.

    Documents take turns, so that large ones cannot use up the quotas. Of a slot's drafts, the one that leaves
    all rules closest to chance is taken. A slot with none that fits is tried again after the others.
    """
    chance = 1 / settings.options
    kept: dict[str, list[Draft]] = {name: [] for name in slots}
    hits, total = np.zeros(len(rule_names(settings.options))), 0
    turns = zip_longest(*([(name, slot) for slot in slots[name]] for name in sorted(slots)))
    waiting = [entry for turn in turns for entry in turn if entry]
    while waiting:
        turned_down, total_before = [], total
        for name, slot in waiting:
            if len(kept[name]) == settings.max_per_document:
                continue
            outcomes = hits + np.array([draft.hits for draft in slot])
            fits = outcomes.max(axis=1) <= (chance + MARGIN_OVER_CHANCE) * (total + 1) + SPARE_HITS
            if not fits.any():
                turned_down.append((name, slot))
                continue
            imbalance = ((outcomes - chance * (total + 1)) ** 2).sum(axis=1).round(6)
            best = int(np.where(fits, imbalance, np.inf).argmin())
            kept[name].append(slot[best])
            hits, total = outcomes[best], total + 1
        waiting = turned_down if total > total_before else []
    return kept
