"""What holds with the embedded index and with a real OpenSearch alike."""

import math
from collections import Counter
from random import Random
from statistics import fmean

import pytest
from filelock import FileLock

from annotation.errors import InputError
from modeling.data.events import Event
from modeling.knowledge import staging
from modeling.knowledge.engines import embedded, server
from modeling.knowledge.engines.choosing import open_engine
from modeling.knowledge.engines.interface import Query
from modeling.knowledge.indexing import build_knowledge, delete_knowledge
from modeling.knowledge.manifest import read_manifest
from modeling.knowledge.retrieval import KnowledgeBase, Wanted
from modeling.knowledge.searching import search
from modeling.knowledge.sources.graphs import Graph, TrainingGraphs
from modeling.knowledge.store import Store
from tests.knowledge_files import TRIPLES, write_aser

FIGURE_3 = Event("received", "He", "an urgent call")
WORDS = [f"w{number}" for number in range(12)]


@pytest.fixture(params=["tantivy", "OpenSearch"])
def url(request):
    return request.getfixturevalue("opensearch") if request.param == "OpenSearch" else ""


@pytest.fixture
def small_batches(monkeypatch):
    for module in (staging, embedded, server):
        monkeypatch.setattr(module, "BATCH", 50)


def many_triples(random):
    return "".join(
        f"{' '.join(random.sample(WORDS, random.randint(1, 4)))}\tResult\t{' '.join(random.sample(WORDS, 3))}\n"
        for _ in range(200)
    )


def rankings(folder):
    with KnowledgeBase(folder) as base:
        found = base.retrieve([Wanted(Event(verb, "w1")) for verb in WORDS], 5)
    return [([c.event.text for c in one.candidates], one.triples) for one in found]


@pytest.mark.parametrize("version", ["1.0", "2"])
def test_figure_3_of_the_paper(index, base, tmp_path, url, version):
    assert index(write_aser(tmp_path / "KG.db", version)).engine == ("OpenSearch" if url else "tantivy")
    found = search(base, FIGURE_3)
    assert max(found.candidates, key=lambda candidate: candidate.bm25).event == "i make an urgent call"
    scores = {candidate.event: candidate.score for candidate in found.candidates}
    assert (scores["i make an urgent call"], scores["first call have receive"]) == (2, 4)
    assert (found.event, found.score) == ("he do receive a call", 8)
    assert [(triple.head, triple.relation, triple.tail) for triple in found.triples] == [
        ("he do receive a call", "Precedence", "he depart away"),
        ("i make an urgent call", "Result", "he do receive a call"),
        ("he do receive a call", "Co_Occurrence", "he depart away"),
    ]


def test_bm25_has_the_textbook_value(index, base):
    index("pay\tResult\tpay the fee\nship\tResult\tship it now\n")
    # Two of four events hold the word, and the mean length is 2: ln 2 / (1 + 1.2 (0.25 + 0.75 length / 2)).
    assert [candidate.bm25 for candidate in search(base, Event("paid")).candidates] == [0.396, 0.262]


def test_below_the_threshold_there_is_no_knowledge(index, base, tmp_path):
    index(write_aser(tmp_path / "KG.db"))
    weak, enough = search(base, Event("sang", "he")), search(base, Event("got", "he", "call"))
    assert (weak.event, weak.score, weak.triples) == (None, 2, [])
    assert (enough.event, enough.score) == ("he do receive a call", 4)


@pytest.mark.parametrize("words", ['words:"x" OR *', "(((", "*", "sign*x", "/.+/", '{"match_all": {}}', "x " * 3000])
def test_event_text_is_never_query_syntax(index, base, words):
    index(TRIPLES.replace("sign", "seal"))
    assert search(base, Event(words)).candidates == []
    assert search(base, Event("seals", f"NOT {words}")).event == "PersonX seals the contract"


def test_only_the_ten_best_keyword_matches_are_ranked_again(index, base):
    index("".join(f"he {n} call\tResult\tx\n" for n in range(30)) + f"{'very ' * 60}soon receive\tResult\tx\n")
    with KnowledgeBase(base) as opened:
        assert [len(one.candidates) for one in opened.retrieve([Wanted(FIGURE_3), Wanted(Event("receive"))], 1)] == [
            10,
            1,
        ]


def test_a_question_never_retrieves_from_its_own_document(base, url):
    pay, ship, sue = Event("pay"), Event("ship"), Event("sue")
    graphs = [Graph("own", [pay, ship], [(0, 0, 1)]), Graph("other", [pay, sue], [(0, 4, 1)])]
    build_knowledge([TrainingGraphs(graphs)], base, url)
    with KnowledgeBase(base) as opened:
        own, only_own, stranger = opened.retrieve([Wanted(pay, "own"), Wanted(ship, "own"), Wanted(pay, "new")], 5)
        drawn = opened.store.random_triples(Random(0), "own", 5)
    assert (own.triples, only_own.candidates, len(stranger.triples)) == ([("pay", "Result", "sue")], [], 2)
    assert drawn == own.triples * 5


def test_ties_go_to_the_more_frequent_event_however_many_batches_there_were(index, base, small_batches):
    manifest = index("".join(f"pay n{n}\tResult\tx\n" for n in [*range(400), 7]))
    assert search(base, Event("pay")).event == "pay n7"
    (hits,) = open_engine(base / manifest.folder).search([Query(("pay",))], 400)
    assert [hit.number for hit in hits] == list(range(2, 402))


@pytest.mark.parametrize("stage", ["Reading", "Sorting", "Indexing"])
def test_an_interrupted_import_leaves_the_old_index_in_use_and_resumes(index, base, tmp_path, small_batches, stage):
    table, before, seen = many_triples(Random(1)), index(TRIPLES), []
    whole = index(table, folder=tmp_path / "whole", url="")

    def interrupt(name, done, total):
        if name.startswith(stage) and done >= total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        index(table, report=interrupt)
    assert (read_manifest(base), search(base, Event("sign")).score) == (before, 4)
    resumed = index(table, report=lambda *progress: seen.append(progress))
    name, done, total = seen[0]
    assert name.startswith(stage)
    assert done >= total / 2
    assert (resumed.sources, resumed.events) == (whole.sources, whole.events)
    assert rankings(base) == rankings(tmp_path / "whole")
    assert [path.name for path in base.glob("index-*")] == [resumed.folder]


def test_replacing_and_deleting_remove_the_index(index, base):
    for remove in (lambda: index("pay\tResult\tship"), lambda: delete_knowledge(base)):
        folder = base / index(TRIPLES).folder
        engine = open_engine(folder)
        remove()
        with pytest.raises(InputError, match=r"index_not_found|cannot be opened"):
            engine.size()


def test_a_folder_in_use_is_left_alone(index, base, tmp_path):
    with pytest.raises(InputError, match="neither empty nor a knowledge base"):
        index(TRIPLES, folder=tmp_path)
    index(TRIPLES)
    with FileLock(base / ".lock"), pytest.raises(InputError, match="Another process"):
        index(TRIPLES)


def test_the_best_hits_are_those_of_scoring_every_event(base, url):
    random, words = Random(0), [f"w{number}" for number in range(40)]

    def draw(length):
        return random.choices(words, [1 / rank for rank in range(1, 41)], k=length)

    graphs = [
        Graph(f"text-{n % 3}", [Event(" ".join(draw(random.randint(1, 7)))) for _ in "ab"], [(0, 0, 1)])
        for n in range(400)
    ]
    folder = base / build_knowledge([TrainingGraphs(graphs)], base, url).folder
    events = [(number, lemmas.split(), origin) for number, lemmas, origin in Store(folder).to_index(0, 1000)]
    mean = fmean(len(held) for _, held, _ in events)
    holding = Counter(word for _, held, _ in events for word in set(held))

    def bm25(word, held):
        rarity = math.log(1 + (len(events) - holding[word] + 0.5) / (holding[word] + 0.5))
        return rarity * held.count(word) / (held.count(word) + 1.2 * (0.25 + 0.75 * len(held) / mean))

    queries = [
        Query(tuple(dict.fromkeys(draw(random.choice([1, 2, 4, 7, 40])))), random.choice(["", "text-0"]))
        for _ in range(100)
    ]
    for query, hits in zip(queries, open_engine(folder).search(queries, 10), strict=True):
        allowed = (event for event in events if not event[2] or event[2] != query.excluded_origin)
        scores = {number: sum(bm25(word, held) for word in query.words) for number, held, _ in allowed}
        best = sorted(filter(None, scores.values()), reverse=True)[:10]
        assert [hit.bm25 for hit in hits] == pytest.approx(best, rel=1e-5)
        assert [scores[hit.number] for hit in hits] == pytest.approx(best, rel=1e-5)
