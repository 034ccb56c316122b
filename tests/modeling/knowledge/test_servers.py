"""Servers that fail. Elasticsearch's client runs against a mock."""

from base64 import b64encode

import pytest

from annotation.errors import InputError
from modeling.catalog import find_model
from modeling.data.events import Event
from modeling.entry import Preset
from modeling.knowledge.engines.address import public_address
from modeling.knowledge.retrieval import KnowledgeBase, Wanted
from modeling.knowledge.searching import search
from modeling.training.run_folder import read_record
from modeling.training.train import train
from tests.knowledge_files import TRIPLES
from tests.opensearch import refusing_address

SIGN = Event("signed", object="a contract")


@pytest.fixture
def url(elasticsearch):
    return elasticsearch.url


def test_elasticsearch_is_spoken_to_through_its_own_client(index, base, elasticsearch):
    assert index(TRIPLES).engine == "Elasticsearch"
    assert (search(base, SIGN).score, len(search(base, SIGN).triples)) == (6, 2)
    agents = {headers["User-Agent"].partition("/")[0] for action, headers in elasticsearch.requests if action}
    assert agents == {"elasticsearch-py"}


@pytest.mark.parametrize("place", ["_bulk", "item", "_msearch", "search", "_count", "_refresh"])
def test_a_busy_server_is_asked_again(index, base, elasticsearch, place):
    elasticsearch.faults[place] = [429, 429, 429]
    assert index(TRIPLES).events == 3
    assert len(search(base, SIGN).triples) == 2
    assert elasticsearch.faults[place] == []


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        ({"item": [None, 400]}, r"400 \(document_parsing_exception"),
        ({"item": [429] * 100}, "429.*too busy"),
        ({"_bulk": [429] * 100}, "429.*too busy"),
        ({"greeting": [401]}, "right user and password"),
    ],
)
def test_a_failed_import_is_not_swapped_in_and_can_be_resumed(index, base, elasticsearch, faults, cause):
    elasticsearch.faults |= faults
    with pytest.raises(InputError, match=cause):
        index(TRIPLES)
    with pytest.raises(InputError, match="no finished knowledge base"):
        search(base, SIGN)
    elasticsearch.faults.clear()
    index(TRIPLES)
    assert [len(documents) for documents in elasticsearch.indices.values()] == [3]


@pytest.mark.parametrize(
    ("fault", "cause"), [(404, "index was deleted"), (429, "too busy"), ("timeout", "only a part")]
)
def test_a_search_that_fails_never_passes_for_finding_nothing(index, base, elasticsearch, fault, cause):
    index(TRIPLES)
    elasticsearch.faults["search"] = [None, fault] * 100
    with KnowledgeBase(base) as opened, pytest.raises(InputError, match=cause):
        opened.retrieve([Wanted(SIGN)] * 2, 3)


def test_a_lost_index_is_an_error_until_the_files_are_imported_again(index, base, elasticsearch):
    index(TRIPLES)
    next(iter(elasticsearch.indices.values())).popitem()
    with pytest.raises(InputError, match="holds 2 of 3 events"):
        search(base, SIGN)
    elasticsearch.indices.clear()
    with pytest.raises(InputError, match="index_not_found_exception"):
        search(base, SIGN)
    index(TRIPLES)
    assert search(base, SIGN).score == 6


def test_a_server_that_is_down_fails_the_run_even_with_its_results_cached(index, base, dataset, tmp_path, monkeypatch):
    index(TRIPLES)
    entry, settings = find_model("roberta-tail"), {"knowledge": str(base), "steps": 1}
    train(entry, dataset, tmp_path / "first", Preset.SMOKE, settings)
    with refusing_address() as address:
        monkeypatch.setenv("DOCSEP_SEARCH_URL", address)
        with pytest.raises(InputError, match=f"{address} cannot be reached"):
            train(entry, dataset, tmp_path / "second", Preset.SMOKE, settings)
        with pytest.raises(InputError, match="cannot be reached"):
            index(TRIPLES, url=address)
    assert read_record(tmp_path / "second").status == "failed"


def test_the_password_is_sent_but_never_stored_or_shown(index, base, elasticsearch, caplog):
    url = elasticsearch.url.replace("//", "//ana:hunter%402@")
    index(TRIPLES, url=url)
    assert {h["Authorization"] for _, h in elasticsearch.requests} == {f"Basic {b64encode(b'ana:hunter@2').decode()}"}
    elasticsearch.faults["_count"] = [401]
    with pytest.raises(InputError, match="password") as refusal:
        search(base, SIGN, url)
    stored = b"".join(path.read_bytes() for path in base.rglob("*") if path.is_file())
    assert b"hunter" not in stored + f"{refusal.value} {caplog.text}".encode()


@pytest.mark.parametrize(
    "address", ["localhost:9200", "http://", "http://ana:hunter/2@host", "http://ana:1#hunter@host"]
)
def test_a_bad_address_is_refused_without_being_repeated(address):
    with pytest.raises(InputError, match="must look like") as refusal:
        public_address(address)
    assert "hunter" not in str(refusal.value)
