"""Drafts questions for a whole corpus under one recipe, and chooses among them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from annotation.documents import Document
from annotation.errors import InputError
from annotation.graph.precedence import EventOrder
from annotation.meanings import MeaningTable
from annotation.questions.audit import Integers
from annotation.questions.drafts import NO_DRAFT, Slots
from annotation.questions.justifying import Grounds
from annotation.questions.publishing import public_ids
from annotation.questions.quotas import keep_under_quotas
from annotation.questions.recipes import Drafter
from annotation.questions.records import CorpusCounts
from annotation.questions.settings import BuildSettings, Place, Recipe
from annotation.questions.splits import Splitter
from annotation.questions.steps import Steps
from annotation.shelf import Shelf


@dataclass(frozen=True)
class Drafted:
    slots: Slots
    grounds: Grounds
    words: Integers
    counts: CorpusCounts


class Selection:
    """Only the drafts' patterns stay in memory."""

    def __init__(self, meanings: MeaningTable, settings: BuildSettings, shelf: Shelf) -> None:
        self._meanings, self._settings, self._shelf = meanings, settings, shelf
        self._patterns: dict[str, Integers] = {}
        self._shelved: dict[str, int] = {}
        self.without_questions: dict[str, str] = {}
        self.unknown_labels: Counter[str] = Counter()

    def add(self, document: Document, order: EventOrder) -> None:
        self.unknown_labels.update(self._meanings.unknown_labels(document.links))
        steps = Steps(document, order, self._meanings, self._settings)
        drafter = Drafter(document.name, steps, self._settings)
        if (slots := drafter.slots()) is None:
            self.without_questions[document.name] = drafter.why_none()
            return
        ids = public_ids(document)
        contradicted = {ids[span] for contradiction in order.contradictions for span in contradiction.spans}
        drafted = Drafted(slots, Grounds(order.precedes, steps.node_of, contradicted), steps.words, steps.counts())
        self._patterns[document.name], self._shelved[document.name] = slots.patterns, self._shelf.put(drafted)

    def chosen(self, splitter: Splitter) -> Iterator[tuple[str, Place, Slots, Drafted]]:
        """Each document that gives questions, in the order of their names."""
        places, choices = self._choose(splitter)
        for name in sorted(places):
            drafted = self._shelf.get(self._shelved[name])
            yield name, places[name], drafted.slots.chosen(choices[name]), drafted

    def _choose(self, splitter: Splitter) -> tuple[dict[str, Place], dict[str, Integers]]:
        """Splits are exact over the documents that end with questions, so losing one means allocating again."""
        while self._patterns:
            places, together = splitter.allocate(self._patterns), defaultdict(list)
            if self._settings.recipe is Recipe.PAPER:
                return places, {name: np.zeros(len(patterns), int) for name, patterns in self._patterns.items()}
            for name in sorted(places):
                together[places[name]].append(name)
            choices: dict[str, Integers] = {}
            for names in together.values():
                choices |= zip(
                    names, keep_under_quotas([self._patterns[n] for n in names], self._settings), strict=True
                )
            if not (lost := [name for name, drafts in choices.items() if (drafts == NO_DRAFT).all()]):
                return places, choices
            for name in lost:
                del self._patterns[name]
                self.without_questions[name] = "A cheap rule answers each of its questions, and that quota is full."
        lines = ["No document gives any questions, so no dataset was made."]
        lines += [f"{name}: {reason}" for name, reason in sorted(self.without_questions.items())[:10]]
        if self.unknown_labels:
            lines.append(f"These link labels have no meaning yet: {', '.join(sorted(self.unknown_labels))}.")
        raise InputError("\n".join(lines))
