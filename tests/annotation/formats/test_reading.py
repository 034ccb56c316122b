import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.errors import InputError
from annotation.formats.reading import read_paths
from annotation.formats.sources import MAX_DOCUMENT_CHARACTERS


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("bad.txt", b"\x89PNG\0\0", "not plain text"),
        ("bad.txt", " \n", "has no text"),
        ("bad.txt", "a" * (MAX_DOCUMENT_CHARACTERS + 1), "the limit is"),
        ("bad.ann", "T1\tEvent 0 1\ta", "bad.txt must lie beside"),
        ("bad.tml", "<TimeML><TEXT>", "Not well-formed XML"),
        ("bad.xml", "<html>hello</html>", "not TimeML"),
        ("bad.json", '[\n{"text": "a"}\n]', "not JSON Lines"),
        ("bad.jsonl", '{"words": "a"}', "text: Field required"),
        ("bad.jsonl", "", "empty"),
        ("bad.pdf", "%PDF", "Save it as plain text"),
    ],
    ids=lambda value: str(value)[:20],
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


PIECES = [
    *("T1\t", "E1\t", "R1\t", "*\t", "A1\t", "#1\t", "Event ", "0 2", ";", ":", "T1", "E1", " ", "\n"),
    *("<TimeML>", "</TimeML>", "<EVENT>", "</EVENT>", "<TLINK/>"),
    *("{", "}", '"text":', '"tokens":', "[", "]", '"a"', ","),
]


@given(
    st.sampled_from(["a.ann", "b.txt", "b.tml", "b.jsonl"]),
    st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=14).map(lambda parts: "".join(parts).encode()),
)
def test_any_bytes_give_a_document_or_a_problem(name, data):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.txt").write_text("We paid.")
        Path(folder, name).write_bytes(data)
        reading = read_paths([Path(folder)])
    assert len(reading.documents) + len(reading.problems) >= (1 if name == "a.ann" else 2)
