from hypothesis import given
from hypothesis import strategies as st

from annotation.documents import Link
from annotation.edits import Annotations
from annotation.graph.inference import Inference
from annotation.graph.timeline import Timeline
from annotation.meanings import MeaningTable
from annotation.suggestions import links_to_offer, spans_to_offer, suggested_link, suggested_span
from tests.builders import lettered

MEANINGS, SPANS = MeaningTable(), lettered("").spans
pairs = st.permutations("abcdef").map(lambda events: events[:2])
labels = st.sampled_from(["Before", "After", "Contains", "Equal", "Overlap", "Cause"])


def offered(own, *suggested):
    found = [suggested_link(*words.split(), 1 - number / 100) for number, words in enumerate(suggested)]
    kept = links_to_offer(found, Annotations.of(SPANS, lettered(own).links), MEANINGS)
    return sorted(f"{s.link.source} {s.link.label} {s.link.target}" for s in kept)


def test_a_full_order_is_offered_as_its_steps():
    everything = ["a Before d", "a Before c", "b Before d", "a Before b", "b Before c", "c Before d"]
    assert offered("", *everything) == ["a Before b", "b Before c", "c Before d"]


def test_ones_own_links_and_then_the_surest_suggestions_win():
    assert offered("a Before b, b Before c", "c Before a", "a Before c", "b Equal a", "a Cause b") == ["a Cause b"]
    assert offered("", "a Before b", "b Before c", "c Before a") == ["a Before b", "b Before c"]
    assert offered("a Cause b, b Cause c", "c Cause a") == []


@given(st.lists(st.tuples(pairs, labels), max_size=5), st.lists(st.tuples(pairs, labels), max_size=12))
def test_what_is_offered_never_contradicts_and_is_never_implied(drawn, suggested):
    own = []
    for number, ((a, b), label) in enumerate(drawn):
        if not Timeline([*own, link := Link(f"R{number}", label, a, b)], MEANINGS).contradictions():
            own.append(link)
    found = [suggested_link(a, label, b, 0.9) for (a, b), label in suggested]
    kept = [s.link for s in links_to_offer(found, Annotations.of(SPANS, own), MEANINGS)]
    assert not Timeline(own + kept, MEANINGS).contradictions()
    known = Inference(map(MEANINGS.forward, own))
    assert not any(known.entails(*MEANINGS.forward(link)) for link in kept)


def test_no_span_is_offered_on_words_that_have_one_of_its_kind():
    found = [suggested_span(kind, "T", start, end, 0.9) for kind, start, end in (("event", 0, 3), ("time", 0, 3))]
    assert [s.span.kind for s in spans_to_offer(found, Annotations.of(SPANS, ()), 30)] == ["time"]
