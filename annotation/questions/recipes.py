"""Drafts questions for one document, under the `balanced` or the `paper` recipe."""

from collections.abc import Iterator
from random import Random

import numpy as np

from annotation.graph.timeline import BoolMatrix
from annotation.questions.audit import CheapRules, Integers
from annotation.questions.chains import Chains
from annotation.questions.drafts import NO_DRAFT, Slots
from annotation.questions.settings import BuildSettings, LinkKinds, Recipe
from annotation.questions.steps import Steps

SPARSE_BELOW = 0.1
_DRAFTS_PER_SLOT = 8
_CELLS_AT_ONCE = 500_000
_TRIES_FOR_A_WINDOW = 8


class Drafter:
    def __init__(self, name: str, steps: Steps, settings: BuildSettings) -> None:
        self._steps, self._order, self._settings = steps, steps.order, settings
        self._random = Random(f"{settings.seed} {name}")
        self._uniform = np.random.default_rng(self._random.getrandbits(128)).random
        self._rules = CheapRules(steps.order)
        self._chains = Chains(steps.allowed, settings.context_length)
        self._open_steps = steps.allowed & np.array([count > 0 for count in self._chains.counts], dtype=bool)[:, None]
        self._balanced, self._wanted = settings.recipe is Recipe.BALANCED, settings.options - 1
        size = len(steps.words)
        self._sparse = steps.order.precedes.sum() < SPARSE_BELOW * size * (size - 1) / 2

    def slots(self) -> Slots | None:
        """In random order, every step once before any twice, with spares for those that the quotas turn down."""
        settings, parts, turns = self._settings, [], []
        enough, seen = settings.max_per_document * (2 if self._balanced else 1), set()
        for pairs in self._last_steps():
            slots = self._draft(np.array([self._chain(*pair) for pair in pairs for _ in range(settings.max_per_step)]))
            filled = (slots.patterns != NO_DRAFT).any(axis=1).reshape(len(pairs), -1)
            # Other mentions of the same two events get their chance only if these give nothing.
            for step, events in enumerate(map(tuple, self._order.coreferent[pairs].tolist())):
                if events in seen:
                    filled[step] = False
                elif filled[step].any():
                    seen.add(events)
            parts.append(slots[filled.ravel()])
            turns.append(filled.cumsum(axis=1)[filled])
            if len(seen) >= enough:
                break
        return Slots.joined(parts)[np.argsort(np.concatenate(turns), kind="stable")[:enough]] if seen else None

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
        if not self._open_steps.any():
            along = "" if settings.links is LinkKinds.ALL else f" along {settings.links} links"
            gaps = {0: "", 1: ", neighbours in different sentences"}
            apart = gaps.get(settings.gap, f", neighbours at least {settings.gap} sentences apart")
            return f"It has no chain of {settings.context_length + 1} ordered events{along}{apart}."
        kind = "of known order" if self._balanced and not self._sparse else "that are valid"
        kind = kind if self._balanced else "that share no ancestor with it"
        return f"No chain has {self._wanted} distractors {kind} within {settings.window_words:,} words."

    def _last_steps(self) -> Iterator[list[list[int]]]:
        """Pairs of a last context event and an answer, shuffled, as many at a time as fit in memory."""
        steps, words = self._open_steps.copy(), self._steps.words
        if self._balanced:
            steps &= np.abs(words[:, None] - words) <= self._settings.window_words
        else:
            for answer in np.flatnonzero(steps.any(axis=0)).tolist():
                steps[:, answer] &= self._steps.unrelated(answer).sum() >= self._wanted
        pairs = np.argwhere(steps)
        shuffled = np.argsort(self._uniform(len(pairs)), kind="stable")
        at_once = _CELLS_AT_ONCE // ((len(words) + 1) * self._settings.max_per_step) + 1
        return (pairs[shuffled[first : first + at_once]].tolist() for first in range(0, len(pairs), at_once))

    def _chain(self, last: int, answer: int) -> tuple[int, ...]:
        context, words = self._chains.sample(last, self._random), self._steps.words
        # In the paper's recipe any context event can bring the answer within the window.
        for _ in range(0 if self._balanced else _TRIES_FOR_A_WINDOW):
            if min(abs(words[event] - words[answer]) for event in context) <= self._settings.window_words:
                break
            context = self._chains.sample(last, self._random)
        return (*context, answer)

    def _draft(self, chains: Integers) -> Slots:
        eligible = self._eligible(chains)
        if self._balanced:
            distractors, unordered, valid = self._balanced_drafts(chains, eligible)
        else:
            pool, sizes = self._shuffled(eligible & self._unrelated(chains))
            distractors, valid = self._windows(pool, sizes, drafts=1), sizes >= self._wanted
            unordered = np.ones(len(chains), dtype=bool)
        patterns = self._rules.patterns(chains, distractors, unordered)
        patterns[~(valid[:, None] & _distinct(chains, distractors))] = NO_DRAFT
        return Slots(chains.astype(np.int16), distractors.astype(np.int16), unordered, patterns)

    def _eligible(self, chains: Integers) -> BoolMatrix:
        """[chain, event]: within the window, and one mention, drawn at random, of each node outside the chain."""
        words, node_of, window = self._steps.words, self._steps.node_of, self._settings.window_words
        rows, reach = np.arange(len(chains)), np.abs(words[chains[:, :-1]] - words[chains[:, -1:]])
        centre = -1 if self._balanced else reach.argmin(axis=1)
        eligible = np.abs(words - words[chains[:, :-1][rows, centre], None]) <= window
        eligible &= self._order.usable & (reach[rows, centre] <= window)[:, None]
        for events in chains.T:
            eligible &= node_of != node_of[events, None]
        for node in np.flatnonzero(np.bincount(node_of) > 1):
            mentions = np.flatnonzero(node_of == node)
            lots = self._uniform((len(chains), len(mentions))) * eligible[:, mentions]
            eligible[:, mentions] &= lots.argmax(axis=1)[:, None] == np.arange(len(mentions))
        return eligible

    def _balanced_drafts(self, chains: Integers, eligible: BoolMatrix) -> tuple[Integers, BoolMatrix, BoolMatrix]:
        """Each distractor precedes the last context event or follows the answer, so just one option is right."""
        precedes, wanted = self._order.precedes, self._wanted
        before, after = eligible & precedes.T[chains[:, -2]], eligible & precedes[chains[:, -1]]
        (earlier, befores), (later, afters) = self._shuffled(before), self._shuffled(after)
        # A slot's drafts run through the ranks in time that its answer can have.
        lowest, highest = np.maximum(0, wanted - afters)[:, None], np.minimum(wanted, befores)[:, None]
        choices = np.maximum(1, highest - lowest + 1)
        turns = (self._uniform(choices.shape) * choices).astype(int) + np.arange(_DRAFTS_PER_SLOT)
        is_earlier = np.arange(wanted) < (lowest + turns % choices)[..., None]
        distractors = np.where(is_earlier, self._windows(earlier, befores), self._windows(later, afters))
        valid = befores + afters >= wanted
        unordered = ~valid & self._sparse
        if unordered.any():
            pool = (before | after)[unordered] | (eligible[unordered] & self._unrelated(chains[unordered]))
            distractors[unordered] = self._with_rivals(chains[unordered, -1], pool)
            valid[unordered] = pool.sum(axis=1) >= wanted
        return distractors, unordered, valid

    def _with_rivals(self, answers: Integers, pool: BoolMatrix) -> Integers:
        """Most events of a sparse graph are shallow and loosely linked, which would give the answer away.

        So every other draft takes a distractor that is deeper than the answer and one that is better connected.
        """
        distractors = self._windows(*self._shuffled(pool))
        for place, measure in enumerate((self._rules.depths, self._rules.connections)[: self._wanted]):
            rivals, sizes = self._shuffled(pool & (measure > measure[answers, None]))
            rival = self._windows(rivals, sizes)[:, ::2, :1]
            is_new = (sizes > 0)[:, None] & (distractors[:, ::2] != rival).all(axis=-1)
            distractors[:, ::2, place] = np.where(is_new, rival[..., 0], distractors[:, ::2, place])
        return distractors

    def _unrelated(self, chains: Integers) -> BoolMatrix:
        return np.array([self._steps.unrelated(answer) for answer in chains[:, -1].tolist()])

    def _shuffled(self, chosen: BoolMatrix) -> tuple[Integers, Integers]:
        """Each row's chosen events first, in random order; and how many they are."""
        return np.argsort(self._uniform(chosen.shape) - chosen, axis=1, kind="stable"), chosen.sum(axis=1)

    def _windows(self, events: Integers, sizes: Integers, drafts: int = _DRAFTS_PER_SLOT) -> Integers:
        """[row, draft, distractor]: successive stretches of each row's first `sizes` events, wrapping round."""
        places = np.arange(drafts)[:, None] * (self._wanted + 1) + np.arange(self._wanted)
        return events[np.arange(len(events))[:, None, None], places % np.maximum(1, sizes)[:, None, None]]


def _distinct(chains: Integers, distractors: Integers) -> BoolMatrix:
    """[slot, draft]: false for a question that an earlier draft of any slot already is."""
    slots, drafts, _ = distractors.shape
    questions = np.concatenate(
        [np.broadcast_to(chains, (drafts, *chains.shape)), np.sort(distractors).swapaxes(0, 1)], -1
    )
    rows = np.ascontiguousarray(questions.reshape(slots * drafts, -1), dtype=np.int16)
    distinct = np.zeros(slots * drafts, dtype=bool)
    distinct[np.unique(rows.view(f"V{rows[0].nbytes}"), return_index=True)[1]] = True
    return distinct.reshape(drafts, slots).T
