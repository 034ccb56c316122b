import math
from collections import Counter

import pytest
import torch

from annotation.questions.records import ArgumentText, Mention
from modeling.baselines.pmi import Pmi
from modeling.config import PmiSettings
from modeling.data.events import Event, event_of
from modeling.knowledge.fusion import Fusion
from modeling.knowledge.index import EventIndex
from modeling.knowledge.retrieval import match_score, retrieve
from modeling.knowledge.triples import Evidence, Triple

RECEIVE, MAKE, LEAVE = Event("receive", "he", "call"), Event("make", "i", "urgent call"), Event("leave", "he")


def index_of(*rows):
    return EventIndex(Evidence(Triple(head, "Precedence", tail), weight, source) for head, tail, weight, source in rows)


def test_the_verb_outweighs_the_best_keyword_match():
    index, query = (
        index_of((RECEIVE, LEAVE, 1, "x"), (MAKE, Event("wait"), 1, "x")),
        Event("received", "He", "urgent call"),
    )
    assert [match_score(query.lemmatised(), event) for event in (RECEIVE, MAKE)] == [6, 2]
    assert retrieve(index, query, "own", 5) == [Triple(RECEIVE, "Precedence", LEAVE)]


def test_a_weak_match_gives_no_knowledge():
    assert retrieve(index_of((RECEIVE, LEAVE, 1, "x")), Event("sing", "he"), "own", 5) == []


def test_a_question_never_retrieves_from_its_own_document():
    index = index_of((RECEIVE, LEAVE, 9, "own"), (RECEIVE, MAKE, 1, "other"))
    assert retrieve(index, RECEIVE, "own", 5) == [Triple(RECEIVE, "Precedence", MAKE)]
    assert retrieve(index, LEAVE, "own", 5) == []


def test_triples_are_ranked_by_weight_over_all_documents_and_capped():
    index = index_of((RECEIVE, LEAVE, 1, "x"), (RECEIVE, MAKE, 0.6, "x"), (RECEIVE, MAKE, 0.6, "y"))
    assert retrieve(index, RECEIVE, "own", 1) == [Triple(RECEIVE, "Precedence", MAKE)]


@pytest.mark.parametrize("words", ['words:"receive" OR *', "(((", ""])
def test_event_text_is_never_query_syntax(words):
    assert index_of((RECEIVE, LEAVE, 1, "x")).search(Event(words), "own", 5) == []


def test_parts_come_from_annotated_arguments():
    arguments = [ArgumentText(role="Theme", text="the\nfee"), ArgumentText(role="agent", text="Acme")]
    assert event_of(Mention(id="e1", start=0, end=4, text="paid", arguments=arguments)).phrase == "Acme paid the fee"


def test_a_sequence_attends_only_to_its_own_triples_and_may_have_none():
    fusion, sequences, events = Fusion(4), torch.randn(2, 4), torch.randn(2, 4)
    retrieved = torch.tensor([[True, False], [False, False]])
    scores = fusion(sequences, events, torch.tensor([[0, 0, 1], [1, 3, 0]]), retrieved)
    key = fusion.fuse(torch.cat([events[0], events[1], fusion.relation.weight[0]]))
    expected = fusion.score(torch.cat([sequences, torch.stack([key, torch.zeros(4)])], dim=1)).squeeze(1)
    assert torch.allclose(scores, expected, atol=1e-6)


def test_pmi_has_the_textbook_value():
    pairs = Counter({("a", "b"): 3, ("b", "a"): 3, ("a", "c"): 1, ("c", "a"): 1})
    assert Pmi(PmiSettings(discount=False), pairs).association("a", "b") == pytest.approx(math.log(2))
    assert Pmi(PmiSettings(), pairs).association("a", "b") == pytest.approx(math.log(2) * 3 / 4 * 3 / 4)
    assert Pmi(PmiSettings(), pairs).association("b", "c") == 0
