from itertools import combinations, permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.graph.inference import Inference
from annotation.meanings import Meaning

HOLDS = {
    Meaning.BEFORE: lambda a, b: a[1] < b[0],
    Meaning.MEETS: lambda a, b: a[1] == b[0],
    Meaning.CONTAINS: lambda a, b: a[0] <= b[0] and b[1] <= a[1],
    Meaning.EQUAL: lambda a, b: a == b,
    Meaning.OVERLAP: lambda a, b: a[0] < b[1] and b[0] < a[1],
    Meaning.STARTS: lambda a, b: a[0] == b[0],
    Meaning.ENDS: lambda a, b: a[1] == b[1],
}
CLAIMS = [(a, meaning, b) for a, b in permutations(range(3), 2) for meaning in HOLDS]
TIME_LINES = list(product(combinations(range(6), 2), repeat=3))
FITTING = {(a, m, b): {line for line in TIME_LINES if HOLDS[m](line[a], line[b])} for a, m, b in CLAIMS}


@given(st.lists(st.sampled_from(CLAIMS), min_size=1, max_size=3))
def test_a_link_follows_exactly_when_every_fitting_time_line_has_it(claims):
    if fitting := set.intersection(*(FITTING[claim] for claim in claims)):
        inference = Inference(claims)
        assert [c for c in CLAIMS if inference.entails(*c)] == [c for c in CLAIMS if fitting <= FITTING[c]]


@pytest.mark.parametrize(
    ("links", "claim", "follows"),
    [
        ("a before b", "a causes b", False),
        ("a causes b, b causes c", "a causes c", False),
        ("a causes b, b same c", "a causes c", True),
        ("a equal b", "a same b", False),
        ("a before b, b before c, c before b, c before d", "a before d", False),
    ],
)
def test_causes_coreference_and_contradictions(links, claim, follows):
    def read(words):
        source, meaning, target = words.split()
        return source, Meaning(meaning), target

    assert Inference(map(read, links.split(","))).entails(*read(claim)) is follows
