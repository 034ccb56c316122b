import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from annotation.errors import InputError
from annotation.folders import new_folder
from annotation.meanings import MeaningTable
from annotation.questions.build import build_dataset
from annotation.questions.settings import BuildSettings, parse_split
from tests.builders import annotate, lettered, story

STORIES = [story(number) for number in range(20)]


def build(documents, earlier=(), **options):
    return build_dataset(documents, MeaningTable(), BuildSettings(**{"max_per_document": 5, **options}), earlier)


def splits(contents):
    return {document.id: document.split for document in contents.documents}


@pytest.mark.parametrize(
    ("documents", "shares", "expected"),
    [
        (10, "70:10:20", (7, 1, 2)),
        (20, "70/10/20", (14, 2, 4)),
        (3, "70:10:20", (1, 1, 1)),
        (5, "0.8, 0, 0.2", (4, 0, 1)),
    ],
)
def test_documents_are_allocated_exactly(documents, shares, expected):
    contents, manifest = build([*STORIES[:documents], lettered("")], split=parse_split(shares))
    assert tuple(audit.documents for audit in manifest.audit.values()) == expected
    assert list(manifest.without_questions) == ["doc"]
    for split, questions in contents.questions.items():
        assert all(splits(contents)[question.document] == split for question in questions)


def test_too_few_documents_for_the_splits_is_an_error():
    with pytest.raises(InputError, match=r"Only 2 distinct document.*100:0:0"):
        build(STORIES[:2])


def test_no_questions_is_an_error_that_says_why():
    with pytest.raises(InputError, match=r"(?s)No document gives any questions.*doc: It has 6 events.*Then"):
        build([lettered("a Then b")])


@pytest.mark.parametrize("seed", range(4))
def test_near_copies_share_a_split(seed):
    copies = [
        replace(original, name=f"copy-{n}", text=f"{original.text} Filed.") for n, original in enumerate(STORIES[:4])
    ]
    split_of = splits(build(STORIES[:8] + copies, seed=seed)[0])
    assert all(split_of[f"copy-{n}"] == split_of[f"story-{n}"] for n in range(4))


def test_documents_keep_their_earlier_split_even_when_renamed():
    earlier, _ = build(STORIES[:10])
    later, _ = build([replace(STORIES[0], name="renamed"), *STORIES[1:]], earlier.documents, seed=9)
    now = splits(later) | {"story-0": splits(later)["renamed"]}
    assert splits(earlier).items() <= now.items()


def test_only_the_seed_changes_the_result():
    shuffled = [replace(d, spans=d.spans[::-1], links=d.links[::-1]) for d in reversed(STORIES[:5])]
    assert build(STORIES[:5]) == build(shuffled)
    assert build(STORIES[:5])[1].digest != build(STORIES[:5], seed=1)[1].digest


def test_quotas_hold_even_when_the_text_is_nearly_in_time_order():
    steps = [f"w{n}" for n in range(30)]
    text, links = (
        " ".join(f"We {step}." for step in steps[:24] + steps[:23:-1]),
        ",".join(f"{a} Before {b}" for a, b in pairwise(steps)),
    )
    contents, manifest = build([annotate(text, ",".join(steps), links=links)], split=(1, 0, 0), max_per_document=300)
    questions = contents.questions["train"]
    assert len(questions) > 5
    assert max(manifest.audit["train"].rules.values()) <= 0.25 + 2.01 / len(questions)
    assert max(Counter((q.context[-1], q.options[q.answer]) for q in questions).values()) <= 2


def test_the_place_of_the_answer_says_nothing():
    questions = build(STORIES, split=(1, 0, 0), max_per_document=25)[0].questions["train"]
    assert max(Counter(question.answer for question in questions).values()) < 0.27 * len(questions)


def test_a_failure_leaves_no_folder(tmp_path):
    with pytest.raises(OSError, match="disk full"), new_folder(tmp_path / "data") as scratch:
        (scratch / "train.jsonl").write_text("half")
        raise OSError("disk full")
    assert list(tmp_path.iterdir()) == []


def test_the_datasets_library_loads_the_folder_as_it_is(dataset, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_DATASETS_OFFLINE", "1")
    import datasets

    loaded = datasets.load_dataset(str(dataset), cache_dir=str(tmp_path))
    assert loaded.num_rows == json.loads((dataset / "manifest.json").read_text())["counts"]
    assert (len(loaded["test"][0]["context"]), len(loaded["test"][0]["options"])) == (4, 5)
