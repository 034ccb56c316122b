import tempfile
from pathlib import Path
from zipfile import ZIP_BZIP2

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from annotation.errors import InputError
from annotation.formats import zips
from annotation.formats.naming import by_folder
from annotation.formats.reading import read_paths
from annotation.formats.sources import MAX_DOCUMENT_CHARACTERS
from tests.builders import zipped


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("bad.txt", b"\x89PNG\0\0", "not plain text"),
        ("bad.txt", " \n", "has no text"),
        ("bad.txt", "a" * (MAX_DOCUMENT_CHARACTERS + 1), "the limit is"),
        ("bad.ann", "T1\tEvent 0 1\ta", "bad.txt must lie beside"),
        ("bad.tml", "<TimeML><TEXT>", "Not well-formed XML"),
        ("bad.xml", "<html>hello</html>", "not TimeML"),
        ("bad.json", '[\n{"text": "a"},\n]', "Not valid JSON"),
        ("bad.jsonl", '{"words": "a"}', "No column is named text"),
        ("bad.jsonl", "", "empty"),
        ("bad.pdf", "%PDF", "damaged"),
        ("bad.docx", zipped({"_rels/.rels": "<a"}), "not a Word document"),
        ("bad.doc", "old", "Save it as .docx"),
        ("bad.xlsx", "sheet", "Save the sheet as CSV"),
        ("bad.zip", "PK", "damaged"),
        ("bad.zip", zipped({"a.txt": "Text."}, ZIP_BZIP2), "unusual compression"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_one_bad_file_does_not_sink_the_rest(read, name, data, cause):
    reading = read({name: data, "good.txt": "Fine."})
    assert [document.name for document in reading.documents] == ["good"]
    (problem,) = reading.problems
    assert problem.file.endswith(name)
    assert cause in problem.message


def test_clashing_names_take_their_folders(read):
    reading = read({"a/x.txt": "one", "b/x.txt": "two", "b/y.txt": "three", "__MACOSX/._x.txt": "\0"})
    assert ([document.name for document in reading.documents], reading.problems) == (["a-x", "b-x", "y"], [])


def test_naming_either_half_of_a_brat_pair_reads_both_once(read, tmp_path):
    read({"v1.2.txt": "We paid.", "v1.2.ann": "T1\tEvent 3 7\tpaid"})
    for names in (["v1.2.txt"], ["v1.2.ann"], ["v1.2.txt", "v1.2.ann", "."]):
        (document,) = read_paths(tmp_path / name for name in names).documents
        assert (document.name, len(document.spans)) == ("v1.2", 1)


def test_a_missing_path_is_an_error(tmp_path):
    with pytest.raises(InputError, match="nowhere does not exist"):
        read_paths([tmp_path / "nowhere"])


def test_a_zip_is_read_in_place_whatever_its_names(read, tmp_path):
    members = {
        "../../UP.TXT": "One.",
        "/root.txt": "Two.",
        "a\\b.txt": "Three.",
        "__MACOSX/._b.txt": "\0",
        "in.zip": "",
    }
    reading = read({"deep/er/all.ZIP": zipped(members)})
    assert sorted(document.name for document in reading.documents) == ["UP", "b", "root"]
    assert ["inside an archive" in problem.message for problem in reading.problems] == [True]
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["all.ZIP"]


def test_a_zip_is_refused_by_its_list_of_members(read, monkeypatch):
    data = bytearray(zipped({"a.txt": "Text."}))
    size_at = data.index(b"PK\x01\x02") + 24
    data[size_at : size_at + 4] = (zips.MAX_UNPACKED_BYTES + 1).to_bytes(4, "little")
    monkeypatch.setattr(zips, "MAX_FILES", 3)
    reading = read({"huge.zip": bytes(data), "many.zip": zipped({f"{n}.txt": "Text." for n in range(4)})})
    assert reading.documents == []
    huge, many = (problem.message for problem in reading.problems)
    assert ("limit is 4,000 MB" in huge, "4 files; the limit is 3" in many) == (True, True)


def test_annotators_folders_are_the_first_level_at_which_paths_part():
    paths = [("all", who, *rest) for who in ("ana", "ben") for rest in (("2019", "x"), ("2020", "x"), ("2020", "y"))]
    assert by_folder(paths) == [(who, name) for who in ("ana", "ben") for name in ("2019-x", "2020-x", "y")]
    assert by_folder([("all", "x"), ("all", "y")]) is None


PIECES = [
    *("T1\t", "E1\t", "R1\t", "*\t", "A1\t", "#1\t", "Event ", "0 2", ";", ":", "T1", "E1", " ", "\n"),
    *("<TimeML>", "</TimeML>", "<EVENT>", "</EVENT>", "<TLINK/>"),
    *("{", "}", '"text":', '"tokens":', "[", "]", '"a"', ",", '"paragraphs":', '"data":', '"spans":'),
    *("text", '"', "\r", "[entities]\n", "[events]\n", "[attributes]\n", "[drawing]\n", "Arg:", "|", "<A>=", "<p>"),
]


SETTINGS = ["annotation.conf", "visual.conf", "kb_shortcuts.conf", "docsep-schema.json"]


@settings(max_examples=500)
@example("a.ann", b"\0")
@given(
    st.sampled_from(
        ["a.ann", "b.txt", "b.tml", "b.jsonl", "b.json", "b.csv", "b.html", "b.zip", "b.pdf", "b.docx", *SETTINGS]
    ),
    st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=14).map(lambda parts: "".join(parts).encode()),
)
def test_any_bytes_give_a_document_or_a_problem(name, data):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.txt").write_text("We paid.")
        Path(folder, name).write_bytes(data)
        reading = read_paths([Path(folder)])
    # A table may be a header alone, and settings are no document.
    may_give_nothing = name in ("a.ann", "b.csv", *SETTINGS) or data.strip() in (b"[]", b'{"data":[]}')
    if "We paid." not in [document.text for document in reading.documents]:
        # A text must not pass for unannotated because its annotations cannot be read.
        assert [problem.message for problem in reading.problems] == ["a.ann is not plain text. Save it as UTF-8 text."]
    assert may_give_nothing or len(reading.documents) + len(reading.problems) >= 2
