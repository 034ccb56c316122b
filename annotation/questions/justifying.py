"""Turns a document's chosen drafts into questions, each with the links that justify it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from annotation.graph.reasons import Reasons
from annotation.graph.timeline import BoolMatrix
from annotation.questions.audit import Integers
from annotation.questions.drafts import Slots
from annotation.questions.publishing import BY_MEANING, gold_links
from annotation.questions.records import ChainStep, Dismissal, GoldGraph, Justification, Question
from annotation.questions.settings import BuildSettings, LinkKinds
from annotation.questions.steps import links_of_kind


@dataclass(frozen=True)
class Grounds:
    precedes: BoolMatrix
    node_of: Integers
    contradicted: set[str]  # public ids of spans, whose links prove nothing


def justified(chosen: Slots, grounds: Grounds, graph: GoldGraph, settings: BuildSettings) -> Iterator[Question]:
    name, random = graph.document, Random(f"{settings.seed} {graph.document} options")
    ids = [f"e{number}" for number in range(1, len(grounds.node_of) + 1)]
    node_of = dict(zip(ids, grounds.node_of.tolist(), strict=True))
    links = [link for link in gold_links(graph) if grounds.contradicted.isdisjoint((link.source, link.target))]
    along_any = along_chosen = Reasons(links, BY_MEANING, node_of)
    if settings.links is not LinkKinds.ALL:
        along_chosen = Reasons(links_of_kind(links, settings.links, BY_MEANING, node_of), BY_MEANING, node_of)

    def dismissal(option: int, last: int, answer: int) -> Dismissal:
        if grounds.precedes[option, last]:
            return Dismissal(option=ids[option], reason="earlier", links=along_any.why(ids[option], ids[last]))
        if grounds.precedes[answer, option]:
            return Dismissal(option=ids[option], reason="later", links=along_any.why(ids[answer], ids[option]))
        return Dismissal(option=ids[option], reason="unrelated", links=[])

    drafts = list(
        zip(chosen.chains.tolist(), chosen.distractors[:, 0].tolist(), chosen.unordered.tolist(), strict=True)
    )
    random.shuffle(drafts)
    for number, (chain, distractors, unordered) in enumerate(drafts, start=1):
        random.shuffle(options := [chain[-1], *distractors])
        events = [ids[event] for event in chain]
        yield Question(
            id=f"{name}#{number}",
            document=name,
            context=events[:-1],
            options=[ids[option] for option in options],
            answer=options.index(chain[-1]),
            unordered=unordered,
            justification=Justification(
                steps=[ChainStep(source=a, target=b, links=along_chosen.why(a, b)) for a, b in pairwise(events)],
                distractors=[dismissal(option, *chain[-2:]) for option in options if option != chain[-1]],
            ),
        )
