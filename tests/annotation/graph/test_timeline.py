from itertools import combinations, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from annotation.documents import Link
from annotation.graph.timeline import Timeline
from annotation.meanings import STANDARD_LABELS, MeaningTable
from tests.builders import lettered

MEANINGS = MeaningTable()
HOLDS = {
    "before": lambda a, b: a[1] < b[0],
    "after": lambda a, b: b[1] < a[0],
    "meets": lambda a, b: a[1] == b[0],
    "met-by": lambda a, b: b[1] == a[0],
    "contains": lambda a, b: (a[0] <= b[0]) & (b[1] <= a[1]),
    "during": lambda a, b: (b[0] <= a[0]) & (a[1] <= b[1]),
    "equal": lambda a, b: (a[0] == b[0]) & (a[1] == b[1]),
    "same": lambda a, b: (a[0] == b[0]) & (a[1] == b[1]),
    "overlap": lambda a, b: (a[0] < b[1]) & (b[0] < a[1]),
    "starts": lambda a, b: a[0] == b[0],
    "ends": lambda a, b: a[1] == b[1],
    "causes": lambda a, b: a[0] <= b[0],
    "conditions": lambda a, b: a[0] <= b[0],
    "none": lambda a, b: True,
}
# Every way to place four intervals on eight points.
WORLDS = dict(
    zip(
        "abcd",
        np.array(list(product(combinations(range(8), 2), repeat=4)), np.int8).transpose(1, 2, 0).copy(),
        strict=True,
    )
)

link_sets = st.lists(
    st.tuples(st.sampled_from([labels[0] for labels in STANDARD_LABELS.values()]), st.permutations("abcd")), max_size=6
).map(lambda drawn: [Link(f"R{n}", label, *ends[:2]) for n, (label, ends) in enumerate(drawn)])


def possible_worlds(links):
    possible = np.ones(WORLDS["a"].shape[1], dtype=bool)
    for link in links:
        possible &= HOLDS[MEANINGS[link.label]](WORLDS[link.source], WORLDS[link.target])
    return possible


@given(link_sets)
def test_reasoning_matches_brute_force_over_integer_intervals(links):
    timeline, possible = Timeline(links, MEANINGS), possible_worlds(links)
    assert bool(timeline.contradictions()) == (not possible.any())
    for contradiction in timeline.contradictions():
        assert not possible_worlds(contradiction.links).any()
    if possible.any():
        entailed = [[(WORLDS[a][1] <= WORLDS[b][0])[possible].all() for b in "abcd"] for a in "abcd"]
        assert timeline.ends_before("abcd").tolist() == entailed


def test_the_shortest_cycle_is_the_explanation():
    document = lettered("a Before b, b Before c, c Before d, d Before a, d Before c, e Before f")
    (contradiction,) = Timeline(document.links, MEANINGS).contradictions()
    assert {link.id for link in contradiction.links} == {"R3", "R5"}
    assert contradiction.spans == set("abcd")
