"""Drafts questions for one document, under the `balanced` or the `paper` recipe."""

from collections.abc import Iterator
from random import Random

import numpy as np

from annotation.documents import Document
from annotation.graph.logic_graph import build_graph
from annotation.graph.precedence import EventOrder
from annotation.graph.timeline import BoolMatrix, transitive_closure
from annotation.meanings import MeaningTable
from annotation.questions.audit import CheapRules, Draft
from annotation.questions.chains import Chains
from annotation.questions.settings import BuildSettings, Recipe
from annotation.text import sentence_starts, word_starts

SPARSE_BELOW = 0.1
_DRAFTS_PER_SLOT = 8

# Drafts for the same last context event and answer, of which at most one becomes a question.
Slot = list[Draft]


class Drafter:
    def __init__(self, document: Document, order: EventOrder, meanings: MeaningTable, settings: BuildSettings) -> None:
        self._order, self._settings = order, settings
        self._random = Random(f"{settings.seed} {document.name}")
        self._rules = CheapRules(order)
        starts = [event.start for event in order.events]
        self._words = np.searchsorted(word_starts(document.text), starts, side="right")
        sentences = np.searchsorted(sentence_starts(document), starts, side="right").astype(np.int32)

        if settings.recipe is Recipe.PAPER:
            graph = build_graph(order, meanings)
            follows, self._node_of = graph.adjacency(), graph.node_of
            self._ancestry = transitive_closure(follows) | order.precedes
        else:
            follows, self._node_of = order.precedes, order.simultaneous
            self._ancestry = order.precedes
        self._steps = follows & (np.abs(sentences[:, None] - sentences) >= settings.sentence_gap)
        self._chains = Chains(self._steps, settings.context_length)
        self._sparse = order.precedes.sum() < SPARSE_BELOW * len(starts) * (len(starts) - 1) / 2

    def slots(self) -> list[Slot]:
        """In random order, with spares for those that the quotas will turn down."""
        settings = self._settings
        balanced = settings.recipe is Recipe.BALANCED
        wanted = settings.max_per_document * (2 if balanced else 1)
        steps: list[list[Slot]] = []
        for last, answer in self._last_steps():
            drafts = {}
            for _ in range(settings.max_per_step * (_DRAFTS_PER_SLOT if balanced else 1)):
                context = self._chains.sample(last, self._random)
                if draft := (self._balanced_draft if balanced else self._paper_draft)(context, answer):
                    drafts[draft.context, frozenset(draft.distractors)] = draft
                elif balanced and not drafts:
                    break
            distinct = list(drafts.values())
            if distinct:
                steps.append([distinct[turn :: settings.max_per_step] for turn in range(settings.max_per_step)])
            if len(steps) >= wanted:
                break
        return [slots[turn] for turn in range(settings.max_per_step) for slots in steps if slots[turn]][:wanted]

    def why_none(self) -> str:
        settings, order = self._settings, self._order
        needed = settings.context_length + settings.options
        if len(order.events) < needed:
            return f"It has {len(order.events)} events, and a question needs {needed}."
        if order.usable.sum() < needed:
            return (
                f"Contradictions or cycles of causes leave {order.usable.sum()} usable events of the {needed} needed."
            )
        if not order.precedes.any():
            return "No link puts one event before another."
        if not (self._chains.counts @ self._steps).any():
            apart = "in different sentences" if settings.sentence_gap == 1 else "at least two sentences apart"
            return f"It has no chain of {settings.context_length + 1} ordered events, neighbours {apart}."
        return f"No chain has {settings.options - 1} valid distractors within {settings.window_words:,} words."

    def _last_steps(self) -> Iterator[tuple[int, int]]:
        """Each (last context event, answer) once, whichever mentions stand for the two."""
        pairs = np.argwhere(self._steps & (self._chains.counts > 0)[:, None])
        seen = set()
        for index in self._random.sample(range(len(pairs)), len(pairs)):
            last, answer = pairs[index].tolist()
            events = self._order.coreferent[last], self._order.coreferent[answer]
            near = abs(self._words[last] - self._words[answer]) <= self._settings.window_words
            if events not in seen and (near or self._settings.recipe is Recipe.PAPER):
                seen.add(events)
                yield last, answer

    def _balanced_draft(self, context: tuple[int, ...], answer: int) -> Draft | None:
        """Each distractor precedes the last context event or follows the answer, so just one option is right."""
        precedes, last = self._order.precedes, context[-1]
        eligible = self._eligible(context, answer, centre=last)
        earlier, later = (self._one_mention_each(eligible & side) for side in (precedes[:, last], precedes[answer]))
        wanted = self._settings.options - 1
        if len(earlier) + len(later) >= wanted:
            rank = self._random.randint(max(0, wanted - len(later)), min(wanted, len(earlier)))
            return self._draft(context, answer, earlier[:rank] + later[: wanted - rank], unordered=False)
        if not self._sparse:
            return None
        pool = earlier + later + self._one_mention_each(eligible & self._unrelated(answer))
        if len(pool) < wanted:
            return None
        return self._draft(context, answer, self._random.sample(pool, wanted), unordered=True)

    def _paper_draft(self, context: tuple[int, ...], answer: int) -> Draft | None:
        centre = min(context, key=lambda event: abs(self._words[event] - self._words[answer]))
        pool = self._one_mention_each(self._eligible(context, answer, centre) & self._unrelated(answer))
        wanted = self._settings.options - 1
        if len(pool) < wanted or abs(self._words[centre] - self._words[answer]) > self._settings.window_words:
            return None
        return self._draft(context, answer, pool[:wanted], unordered=True)

    def _eligible(self, context: tuple[int, ...], answer: int, centre: int) -> BoolMatrix:
        eligible = self._order.usable & (np.abs(self._words - self._words[centre]) <= self._settings.window_words)
        for event in (*context, answer):
            eligible &= self._node_of != self._node_of[event]
        return eligible

    def _unrelated(self, answer: int) -> BoolMatrix:
        """Events that share no ancestor with a chain that ends at `answer`, counting each as its own ancestor."""
        ancestors = self._ancestry[:, answer] | (self._node_of == self._node_of[answer])
        return ~(ancestors | self._ancestry[ancestors].any(axis=0))

    def _one_mention_each(self, chosen: BoolMatrix) -> list[int]:
        mentions = np.flatnonzero(chosen).tolist()
        self._random.shuffle(mentions)
        events = list(dict(zip(self._node_of[mentions].tolist(), mentions, strict=True)).values())
        self._random.shuffle(events)
        return events

    def _draft(self, context: tuple[int, ...], answer: int, distractors: list[int], unordered: bool) -> Draft:
        hits = self._rules.hits(context[-1], answer, distractors, unordered)
        return Draft(context, answer, tuple(distractors), unordered, hits)
