import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.documents import Document, Link, Span
from annotation.errors import InputError
from annotation.formats.reading import read_paths
from annotation.formats.writing import Format, export
from tests.builders import annotate, content, everything_in

WORDS = ["pay", "Zoë", "e\u0301", "👩‍👩‍👧", "<b>&", "[***]", "支払う", "a\u2028b"]


def round_trip(documents, target):
    with tempfile.TemporaryDirectory() as folder:
        export(documents, target).save(Path(folder))
        reading = read_paths([Path(folder)])
    assert reading.problems == []
    return reading.documents


@st.composite
def documents(draw, gaps):
    text, spans = "", []
    for number in range(draw(st.integers(1, 8))):
        text += draw(st.sampled_from(gaps)) if number else ""
        words = draw(st.sampled_from(WORDS)) + draw(st.sampled_from(["", *(f"{gap}on" for gap in gaps)]))
        if kind := draw(st.sampled_from(["event", "time", None])):
            spans.append(Span(f"T{number}", kind, kind.title(), ((len(text), len(text) + len(words)),)))
        text += words
    pairs = [(a.id, b.id) for a in spans for b in spans if a != b]
    linked = draw(st.lists(st.sampled_from(pairs), unique=True, max_size=4)) if pairs else []
    labels = st.sampled_from(["Before", "Overlap", "Cause"])
    return Document("doc", text, tuple(spans), tuple(Link(f"R{n}", draw(labels), *p) for n, p in enumerate(linked)))


@pytest.mark.parametrize(
    ("target", "gaps"),
    [
        (Format.JSONL, [" ", "\n", "\r\n", "\f"]),
        (Format.BRAT, [" ", "  ", "\n", "\n\n", "\f", "\t"]),
        (Format.TIMEML, [" ", "  ", "\n", "\r\n"]),
        (Format.MAVEN_ERE, [" ", "  "]),
    ],
)
@given(data=st.data())
def test_writing_and_reading_gives_the_same_document(target, gaps, data):
    document = data.draw(documents(gaps))
    (again,) = round_trip([document], target)
    assert (again.name, content(again)) == ("doc", content(document))


def test_what_a_format_cannot_hold_is_listed():
    document = annotate("We shall pay and ship.", "shall pay, ship", links="pay Blocks ship")
    document = replace(document, spans=(*document.spans, Span("inner", "event", "Event", ((9, 12),), note="why")))
    assert export([document], Format.TIMEML).left_out == {"spans that overlap an earlier one": 1}
    assert export([document], Format.MAVEN_ERE).left_out == {
        "Blocks links that the format cannot hold": 1,
        "arguments, references and notes": 1,
    }
    assert export([document], Format.BRAT).left_out == {}


def test_a_name_cannot_lead_outside_the_folder_or_over_another():
    files = export([Document(name, "text") for name in ("../../up", "a/b", "a_b", "A, B & C.")], Format.TIMEML).files
    assert list(files) == ["_.._up.tml", "a_b.tml", "a_b (2).tml", "A, B & C..tml"]


def test_saving_never_replaces_other_content(tmp_path):
    (tmp_path / "doc.ann").write_text("someone's work")
    with pytest.raises(InputError, match="already exists"):
        export([Document("doc", "text")], Format.BRAT).save(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["doc.ann"]


@pytest.mark.parametrize(
    ("corpus", "targets"),
    [
        ("maven-ere", [Format.MAVEN_ERE, Format.BRAT, Format.JSONL]),
        ("tempeval3", [Format.TIMEML, Format.BRAT]),
        ("because", [Format.BRAT, Format.JSONL]),
        ("brat-examples", [Format.BRAT]),
        ("caters", [Format.BRAT]),
        ("bratiaa", [Format.BRAT]),
        ("narrativetime/a1", [Format.TIMEML]),
    ],
)
def test_public_corpora_round_trip(corpora, corpus, targets):
    def contents(some):
        return {document.name: content(document) for document in some}

    originals = read_paths([corpora / corpus]).documents
    for target in targets:
        assert contents(round_trip(originals, target)) == contents(originals)
    # In a corpus's own format, and in ours, ids, attributes, notes and metadata all survive.
    for target in (targets[0], Format.JSONL):
        assert sorted(map(everything_in, round_trip(originals, target))) == sorted(map(everything_in, originals))
