"""The method's definitions, worked out slowly and with none of the product's code."""

from itertools import combinations, product
from random import Random

import networkx as nx

from annotation.documents import Document, Link, Span

MEANING = {"Before": "before", "After": "after", "Contains": "contains", "Equal": "equal", "Coreference": "same"}
MEANING |= {"Cause": "causes", "Overlap": "overlap", "VAGUE": "none"}


def random_document(seed, events, density, mistakes=0):
    """Links that are true of hidden intervals, but for the `mistakes`. Two spans and three words to a sentence."""
    random = Random(seed)
    ids = [f"e{n}" for n in range(1, events + 1)] + ["t1", "t2"]
    when = {name: (start := random.randrange(2 * events), start + random.choice([1, 1, 1, 6])) for name in ids}
    for name in random.sample(ids, 3):
        when[name] = when[random.choice(ids)]
    # Density falls off for some spans, so that there are unrelated events beside dense clusters.
    sociable = set(random.sample(ids, random.choice([len(ids), 2 * len(ids) // 3])))
    links = []
    for a, b in combinations(sorted(sociable, key=lambda name: (when[name], name)), 2):
        (a0, a1), (b0, b1) = when[a], when[b]
        if when[a] == when[b]:
            links.append((a, random.choice(["Equal", "Coreference"]), b))
        elif random.random() < density:
            causal = [(a, "Cause", b)] * ("t" not in a + b and a0 < b0)
            if a1 < b0:
                links.append(random.choice([(a, "Before", b), (b, "After", a), *causal]))
            elif b0 < a1:
                links.append((a, "Contains" if b1 <= a1 else "Overlap", b))
            else:
                links.append(random.choice([(a, "VAGUE", b), *causal]))
    links += [(a, "Before", b) for a, b in (random.sample(ids, 2) for _ in range(mistakes))]
    text, spans = "", []
    for number, name in enumerate(ids):
        text += " " if number % 2 else f"{'. ' * bool(number)}Then "
        spans.append(Span(name, "event" if name[0] == "e" else "time", "Span", ((len(text), len(text) + len(name)),)))
        text += name
    return Document("doc", text, tuple(spans), tuple(Link(f"R{n}", t[1], t[0], t[2]) for n, t in enumerate(links)))


def forward(links):
    return [(b, "before", a) if meaning == "after" else (a, meaning, b) for a, meaning, b in links]


def end_points(links):
    points = nx.DiGraph()
    for a, meaning, b in links:
        strict = {"before": [((a, 1), (b, 0))], "overlap": [((a, 0), (b, 1)), ((b, 0), (a, 1))]}.get(meaning, [])
        both = [((x, side), (y, side)) for x, y in ((a, b), (b, a)) for side in (0, 1)]
        loose = {
            "contains": [((a, 0), (b, 0)), ((b, 1), (a, 1))],
            "causes": [((a, 0), (b, 0))],
            "equal": both,
            "same": both,
        }
        points.add_edges_from(loose.get(meaning, []))
        points.add_edges_from([*strict, ((a, 0), (a, 1)), ((b, 0), (b, 1))], strict=True)
    return points


def contradicted(links):
    points = end_points(links)
    components = (points.subgraph(members) for members in nx.strongly_connected_components(points))
    return {span for part in components if any(s for *_, s in part.edges(data="strict")) for span, _ in part}


def merged(links, meanings=("equal", "same")):
    """A function from an event to the set of its node."""
    graph = nx.Graph((a, b) for a, meaning, b in links if meaning in meanings and "t" not in a + b)
    return lambda event: frozenset(nx.node_connected_component(graph, event) if event in graph else [event])


def precedence(links):
    points, node = end_points(links), merged(links)
    events = {span for span, _ in points if span[0] == "e"}
    steps = nx.DiGraph()
    for a in events:
        steps.add_edges_from((a, b) for b, side in nx.descendants(points, (a, 1)) if side == 0 and b in events)
    for a, meaning, b in links:
        if meaning == "causes" and node(a) != node(b):
            steps.add_edges_from(product(node(a), node(b)))
    return set(nx.transitive_closure(steps).edges)
