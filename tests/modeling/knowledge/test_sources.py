import sqlite3
from contextlib import closing

import pytest

from annotation.errors import InputError
from modeling.data.events import Event
from modeling.knowledge.relations import RELATIONS, relation_number
from modeling.knowledge.searching import search
from modeling.knowledge.sources.aser import roles_of
from tests.knowledge_files import EDGES, TRIPLES, write_aser

HEAD = "PersonX signs the contract"
CSV = (
    f'head,relation,tail\n{HEAD},isBefore,PersonX pays the café\n{HEAD},xNeed,"to read it, slowly"\n{HEAD},xAttr,bold\n'
)


def triples_of(base, verb="sign"):
    return [(triple.head, triple.relation, triple.tail) for triple in search(base, Event(verb)).triples]


@pytest.mark.parametrize(
    "table",
    [
        TRIPLES,
        CSV,
        TRIPLES.replace("\t", ";"),
        TRIPLES.replace("\n", "\r"),
        TRIPLES.partition("\n")[2],
        TRIPLES.replace("isBefore", " IS BEFORE ").replace("head", "Head Event").replace("xNeed", "succession"),
        TRIPLES.replace("to read it, slowly", '"to read it, slowly"').replace("bold", '"bold'),
        f"My triples, May\n\n{TRIPLES}\t\t\n\nhead\trelation\ttail\n",
        "".join("\t".join(["x", *reversed(line.split("\t"))]) + "\r\n" for line in TRIPLES.splitlines()),
        CSV.encode("utf-8-sig"),
        CSV.encode("cp1252"),
        TRIPLES.encode("utf-16"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(index, base, table):
    (source,) = index(table).sources
    assert (source.left_out, source.problems) == ({"xAttr": 1}, [])
    assert triples_of(base) == [
        (HEAD, "Precedence", "PersonX pays the café"),
        (HEAD, "Succession", "to read it, slowly"),
    ]


def test_atomics_names_become_asers():
    names = "isBefore isAfter xNeed Causes xEffect oEffect xWant oWant xReact oReact xIntent xReason HasSubEvent"
    expected = ["Precedence", *["Succession"] * 2, *["Result"] * 7, *["Reason"] * 2, "Synchronous"]
    assert [RELATIONS[relation_number(name)] for name in names.split()] == expected
    assert (relation_number("co-occurrence"), relation_number("ObjectUse")) == (14, None)


def test_rows_that_cannot_be_read_are_named_and_the_rest_is_kept(index, base):
    rows = ["pay;Result;ship;0,5", "pay;Result;sue;2", "pay;Soon;x;1", "pay;Result;x;many", "pay;Result;x;1,000"]
    rows += [
        "pay;Result;x;1;2",
        "pay",
        "pay;Result;x;1.200",
        "pay;Result;none;1",
        "pay;Result;x;0",
        "paid;Result;ship;1.6",
    ]
    (source,) = index("\n".join(["head;relation;tail;weight", *rows])).sources
    assert [problem.line for problem in source.problems] == [4, 5, 6, 7, 8, 9]
    assert source.left_out == {"no head or tail": 1, "a weight of 0": 1}
    assert [tail for _, _, tail in triples_of(base, "pay")] == ["ship", "sue"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "neither an ASER database nor a table"),
        ("name,age\nAna,3", "needs the columns head, relation and tail"),
        ("head,relation,tail\na,b,c", "no triple.*line 2: 'b' is not a relation"),
        ("a\txAttr\tb", r"no triple.*xAttr \(1\)"),
        ('a,Result,b\n"c,Result,d', "after line 1: a quoted cell"),
        (b"PK\3\4\0\0", "not plain text"),
        (b"SQLite format 3\0" + b"x" * 200, "cannot be read"),
    ],
)
def test_an_unusable_file_names_its_cause(index, content, cause):
    with pytest.raises(InputError, match=cause):
        index(content)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("ALTER TABLE Relations DROP COLUMN Reason", "Relations lacks Reason"),
        ("DROP TABLE Eventualities; CREATE VIEW Eventualities AS SELECT 1", "no table Eventualities"),
    ],
)
def test_another_database_is_not_taken_for_aser(index, tmp_path, change, cause):
    with closing(sqlite3.connect(path := write_aser(tmp_path / "KG.db"))) as database:
        database.executescript(change)
    with pytest.raises(InputError, match=cause):
        index(path)


def test_files_are_only_read_and_neither_their_order_nor_a_repeat_matters(index, base, tmp_path):
    aser = write_aser(tmp_path / "odd name?#.db", edges=[*EDGES, (4, 99, {"Reason": 9.0})])
    content, first = aser.read_bytes(), index(aser, TRIPLES)
    again = index(TRIPLES, aser, aser, folder=tmp_path / "again")
    assert (again.digest, again.events, again.triples) == (first.digest, 9, 7)
    assert aser.read_bytes() == content
    assert triples_of(base, "be hungry") == [("he be hungry", "Result", "he have lunch")]


@pytest.mark.parametrize(
    ("pattern", "skeleton", "verbs", "roles"),
    [
        ("s-v-o", "dogs chased cats", "chased", "chase|dog|cat|"),
        ("s-v-o-o", "boss give clerk book", "give", "give|boss|book|clerk"),
        ("s-be-a", "dog be cute", "be", "be cute|dog|cute|"),
        ("spass-v", "bill pay", "be pay", "pay|bill||"),
        ("s-v-v-o", "dog want eat food", "want eat", "want eat|dog|food|"),
        ("s-v-X-o", "dog swim in lake", "swim", "swim|dog||lake"),
        ("s-v-o-X-o", "clerk put book shelf", "put", "put|clerk|book|shelf"),
        ("there-be-o", "there be dog", "be", "be||dog|"),
        ("s-v", "say clerk", "say", ""),
        ("unknown", "dog bark", "bark", ""),
    ],
)
def test_a_pattern_gives_the_roles(pattern, skeleton, verbs, roles):
    assert roles_of(pattern, skeleton, verbs) == roles


def test_without_roles_a_part_is_equal_if_its_last_word_occurs_and_a_particle_is_no_verb(index, base):
    index("Ana gives up the fees\tResult\tBen wakes\n")
    assert search(base, Event("gave up", "the fee", "dear Ana", "Ben")).score == 8
    assert search(base, Event("stood up")).event is None


def test_a_datasets_training_graphs_are_a_source(index, base, dataset):
    assert index(dataset).sources[0].triples == 7 * 11
    assert triples_of(base, "planned") == [("plan", "Precedence", "order")]


def test_the_public_knowledge_files_are_read_whole(index, corpora):
    manifest = index(*(corpora / "knowledge").glob("*.tsv"))
    by_name = {source.name: source for source in manifest.sources}
    assert [source.problems for source in manifest.sources] == [[], [], []]
    atomic = by_name["atomic2020-sample.tsv"]
    assert (by_name["ecare.tsv"].triples, atomic.triples + sum(atomic.left_out.values())) == (15_748, 19_444)
