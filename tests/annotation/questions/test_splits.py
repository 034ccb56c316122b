from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.errors import InputError
from annotation.questions.browsing import DatasetIndex
from annotation.questions.comparing import compare
from annotation.questions.folder import Earlier
from annotation.questions.settings import BuildSettings, parse_split
from annotation.questions.splits import Splitter
from modeling.data.dataset import DatasetFolder
from tests.builders import lettered, story

STORIES = [story(number) for number in range(20)]


def near_copy(original, name):
    return replace(original, name=name, text=f"{original.text} Filed.")


@pytest.mark.parametrize(
    ("documents", "shares", "expected"),
    [
        (10, "70:10:20", (7, 1, 2)),
        (20, "70/10/20", (14, 2, 4)),
        (3, "70:10:20", (1, 1, 1)),
        (5, "0.8, 0, 0.2", (4, 0, 1)),
    ],
)
def test_documents_are_allocated_exactly(build, documents, shares, expected):
    built = build([*STORIES[:documents], lettered("")], split=parse_split(shares))
    assert tuple(audit.documents for audit in built.manifest.audit.values()) == expected
    assert list(built.manifest.without_questions) == ["doc"]
    for split in built.manifest.counts:
        assert all(built.splits[question["document"]] == split for question in getattr(built, split))


@pytest.mark.parametrize(("folds", "cause"), [(0, r"Only 2 distinct document.*100:0:0"), (2, "2 folds need 4")])
def test_too_few_documents_is_an_error(build, folds, cause):
    with pytest.raises(InputError, match=cause):
        build(STORIES[:2], folds=folds)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(0, 11), st.sampled_from(["", " Filed.", "\n"]))),
    st.sampled_from([0, 3]),
    st.integers(0, 99),
)
def test_no_text_or_copy_of_it_is_in_two_places(copies, folds, seed):
    texts = {original.name: original.text for original in STORIES[:12]} | {
        "short": "Too short.",
        "again": "Too  short.",
    }
    texts |= {f"copy-{n}": STORIES[of].text + ending for n, (of, ending) in enumerate(copies)}
    places = Splitter(texts, Earlier(), BuildSettings(folds=folds, seed=seed)).allocate(texts)
    assert all(places[f"copy-{n}"] == places[f"story-{of}"] for n, (of, _) in enumerate(copies))
    assert places["short"] == places["again"]


def test_each_document_is_tested_in_exactly_one_fold(build):
    built = build(STORIES, folds=4)
    assert [audit.documents for audit in built.manifest.fold_audit] == [5] * 4
    tested = Counter()
    for fold in range(1, 5):
        folder = DatasetFolder(built.folder, fold)
        parts = [{example.prompt.text.id for example in folder.examples(split)} for split in built.manifest.counts]
        assert ([len(part) for part in parts], len(set.union(*parts))) == ([13, 2, 5], 20)
        tested.update(example.id for example in folder.examples("test"))
    assert tested == Counter(question["id"] for question in built.questions)
    with pytest.raises(InputError, match="no fold 5"):
        DatasetFolder(built.folder, 5)


@pytest.mark.parametrize("folds", [0, 3])
def test_documents_keep_their_place_even_when_renamed(build, folds):
    earlier = build(STORIES[:10], folds=folds)
    later = build([near_copy(STORIES[0], "renamed"), *STORIES[1:]], [earlier], seed=9, folds=folds)
    then, now = (DatasetIndex(built.folder).places for built in (earlier, later))
    assert then.items() <= (now | {"story-0": now["renamed"]}).items()
    with pytest.raises(InputError, match="another number of folds"):
        build(STORIES, [earlier], folds=2)


def test_a_document_that_misses_a_version_returns_to_its_split(build):
    first = build(STORIES[:10])
    second = build(STORIES[10:], [first])
    third = build([replace(document, name=f"new-{document.name}") for document in STORIES[:10]], [second], seed=3)
    assert {name.removeprefix("new-"): split for name, split in third.splits.items()} == first.splits


def test_a_comparison_names_what_changed_and_what_would_leak(build):
    first = build(STORIES[:10])
    changed = [replace(STORIES[0], links=STORIES[0].links[:-1]), *STORIES[2:11]]
    kept, fresh = (
        compare(DatasetIndex(build(changed, earlier, seed=1).folder), DatasetIndex(first.folder))
        for earlier in ([first], [])
    )
    assert (kept.added, kept.removed, kept.relabelled) == (["story-10"], ["story-1"], ["story-0"])
    assert kept.moved == kept.tested_here_trained_there == kept.trained_here_tested_there == []
    assert {first.splits[name] for name in fresh.tested_here_trained_there} == {"train"}
    assert compare(DatasetIndex(first.folder), DatasetIndex(first.folder)).shared_questions == len(first.questions)
