from dataclasses import replace

import pytest

from annotation.grading import grade, passage_for_test
from annotation.meanings import MeaningTable
from annotation.stages import StageKind
from tests.builders import annotate, lettered

TEXT = "We shall pay and ship. Then we bill in May. Later we audit."


def graded(work, gold, kind):
    result = grade(work, gold, kind, MeaningTable())
    return result.matches.f1, [(finding.verdict, finding.work, finding.gold) for finding in result.findings]


def test_spans_are_missed_extra_or_wrong():
    gold = annotate(TEXT, "pay, ship, bill", links="pay Before ship")
    assert graded(annotate(TEXT, "shall pay, ship, Then"), gold, StageKind.SPANS) == (
        pytest.approx(1 / 3),
        [("wrong", "Event “shall pay”", "Event “pay”"), ("extra", "Event “Then”", ""), ("missed", "", "Event “bill”")],
    )


def test_a_link_stage_earns_nothing_from_what_it_was_given():
    gold = lettered("a Before b, b Before c, a Cause b")
    assert graded(lettered("a Before b, b Before c"), gold, StageKind.CAUSAL) == (0, [("missed", "", "“a” Cause “b”")])


def test_another_way_to_say_the_same_order_is_right():
    gold = lettered("a Before b, b Before c, a Before c, a Cause b")
    assert graded(lettered("b After a, b Before c"), gold, StageKind.TEMPORAL) == (1, [])


def test_a_test_ends_with_the_sentence_that_completes_it():
    gold = annotate(TEXT, "pay, ship, bill, audit", "May", "pay Before ship, pay Before audit")
    cuts = [passage_for_test(gold, StageKind.SPANS, MeaningTable(), wanted) for wanted in (1, 3, 9)]
    assert cuts == [(TEXT.index("Then"), 2), (TEXT.index("Later"), 4), (len(TEXT), 5)]
    assert passage_for_test(gold, StageKind.TEMPORAL, MeaningTable(), 1) == (TEXT.index("Then"), 1)
    shown = replace(annotate(TEXT, "pay, ship"), text=TEXT[: TEXT.index("Then")])
    assert graded(shown, gold, StageKind.SPANS) == (1, [])
