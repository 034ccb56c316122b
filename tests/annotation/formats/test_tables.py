import json

import pytest

from annotation.formats import json_files
from annotation.formats.reading import read_paths

EXPECTED = [("a", 'Zoë said "pay", then; left.\nTwice.', {"year": "2020"}), ("b", "Short.", {})]
ROWS = [["name", "text", "year"], ["a", '"Zoë said ""pay"", then; left.\nTwice."', "2020"], ["b", "Short.", ""]]


def found(reading):
    assert reading.problems == []
    return [(document.name, document.text, document.metadata) for document in reading.documents]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16"), ("\r", "cp1252")])
@pytest.mark.parametrize("above", ["", "Our contracts\n\n", "Contract\n"])
def test_a_table_as_people_save_it(read, separator, line_end, encoding, above):
    header, *rows = (separator.join(row) for row in ROWS)
    table = above + "\n".join([header.upper(), rows[0], separator * 2, "", rows[1], ""])
    assert found(read({"t.CSV": table.replace("\n", line_end).encode(encoding)})) == EXPECTED


@pytest.mark.parametrize(
    ("table", "line", "cause"),
    [
        ("name,text\na,Good.\nb,One, two", 3, "more cells than the header"),
        ("name,text\na,Good.\nb,", 3, "no text"),
        ('name,text\na,Good.\nb,"Open', 3, "does not end properly"),
        ("name,text\n,\n", None, "no rows"),
        ("body,content\nx,y", None, "'body' or 'content'"),
    ],
)
def test_a_fault_is_named(read, table, line, cause):
    (problem,) = read({"t.csv": table}).problems
    assert (problem.line, cause in problem.message) == (line, True)


def test_an_unusual_text_column_has_to_be_named(read, tmp_path):
    (notice,) = read({"t.csv": "Nr;Wortlaut\n1;Eins.\n2;Zwei."}).notices
    assert "'Nr', 'Wortlaut'" in notice.message
    assert [document.text for document in read_paths([tmp_path], "wortlaut").documents] == ["Eins.", "Zwei."]


@pytest.mark.parametrize("streamed", [False, True])
def test_json_as_lines_or_as_a_list(read, monkeypatch, streamed):
    if streamed:
        monkeypatch.setattr(json_files, "STREAMED_BYTES", 0)
    records = [{"name": name, "Text": text, **rest} for name, text, rest in EXPECTED]
    for content in ("\ufeff" + "\r\n\r\n".join(map(json.dumps, records)), json.dumps(records, indent=2)):
        assert found(read({"t.json": content})) == EXPECTED


def test_cuads_json_gives_its_contracts(read):
    contracts = [{"title": name, "paragraphs": [{"context": text, "qas": []}]} for name, text, _ in EXPECTED]
    reading = read({"CUAD_v1.json": json.dumps({"version": "aok_v1.0", "data": contracts})})
    assert found(reading) == [(name, text, {}) for name, text, _ in EXPECTED]


def test_our_own_lines_are_checked_by_their_quotes_and_take_any_letter_case(read):
    span = {"id": "s", "kind": "Event", "type": "Event", "fragments": [[3, 7]], "quote": "paid"}
    (document,) = read({"a.jsonl": json.dumps({"text": "😀 paid", "spans": [span]})}).documents
    assert [event.fragments for event in document.events] == [((2, 6),)]
