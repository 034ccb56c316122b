"""Small documents for tests. Their texts and labels are generated."""

import io
import json
import re
from dataclasses import asdict, replace
from itertools import pairwise
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from annotation.documents import Document, Link, Span

STEPS = "plan order build paint pack ship unload inspect accept invoice pay archive".split()  # noqa: SIM905

CONTRACT = """SUPPLY AGREEMENT

1. Definitions. "Goods" means the things that are listed in the order, as Section 2. Delivery describes them.

2. Delivery. Seller shall ship the Goods.

3. Term. This agreement ends in May.
"""


def annotate(text, events="", times="", links="", name="doc"):
    """Marks the first occurrence of each comma-separated phrase. A span's id is its last word."""
    spans = []
    for kind, phrases in (("event", events), ("time", times)):
        for phrase in filter(None, map(str.strip, phrases.split(","))):
            place = re.search(rf"\b{re.escape(phrase)}\b", text).span()
            spans.append(Span(phrase.split()[-1], kind, kind.title(), (place,)))
    triples = [link.split() for link in links.split(",") if link.strip()]
    return Document(name, text, tuple(spans), tuple(Link(f"R{n}", t[1], t[0], t[2]) for n, t in enumerate(triples, 1)))


def lettered(links, events="a,b,c,d,e,f", times="march,may"):
    return annotate("a b c d e f march may", events, times, links)


def story(number, steps=STEPS):
    """The same steps in the same order in time, told in an order and with names of its own."""
    random = Random(number)
    told = random.sample(steps, len(steps))
    text = " ".join(f"Crew{random.randrange(10**6)} will {step} lot{random.randrange(10**6)}." for step in told)
    links = ",".join(f"{a} Before {b}" for a, b in pairwise(steps))
    return annotate(text, ",".join(steps), links=links, name=f"story-{number}")


def content(document):
    """What a document says, whatever its ids."""
    places = {span.id: (span.fragments, span.kind) for span in document.spans}
    links = sorted((places[link.source], link.label.casefold(), places[link.target]) for link in document.links)
    return document.text, sorted(places.values()), links


def zipped(files, compression=ZIP_DEFLATED):
    with ZipFile(buffer := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def everything_in(document):
    """All but its name, its order, and the ids of MAVEN-ERE's relations, which have none."""
    links = [replace(link, id="") if "id" in document.metadata else link for link in document.links]
    parts = (json.dumps(asdict(part), sort_keys=True) for part in (*document.spans, *links))
    return document.text, sorted(document.metadata.items()), sorted(parts)


def contract_like(seed, events=275):
    """As sparse as the DocScript paper's contracts: separate strands, with three links to every four events."""
    random = Random(seed)
    text = " ".join(
        f"Party{random.randrange(10**6)} shall duly and promptly then w{n} the goods." for n in range(events)
    )
    free, links = random.sample(range(events), events), []
    while len(links) < 0.75 * events and len(free) > 12:
        strand = [free.pop() for _ in range(random.randint(2, 12))]
        for at, event in enumerate(strand[1:], start=1):
            earlier = strand[max(0, at - random.choice([1, 1, 2]))]
            links.append(f"w{earlier} {'Condition' if random.random() < 0.08 else 'Before'} w{event}")
    return annotate(text, ",".join(f"w{n}" for n in range(events)), links=",".join(links), name=f"contract-{seed}")
