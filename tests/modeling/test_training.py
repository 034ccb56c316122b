import shutil

import pytest
from filelock import FileLock

from annotation.errors import InputError
from modeling.catalog import find_model
from modeling.data.dataset import DatasetFolder
from modeling.entry import Preset
from modeling.evaluation.accuracy import choose, interval, resampled_interval
from modeling.training.train import train

DOCSCRIPT = find_model("docscript")
SHORT = {"steps": 8, "validate_every": 3}


def test_a_model_that_cannot_be_had_is_named_and_the_folder_can_be_used_again(dataset, tmp_path):
    with pytest.raises(InputError, match="'/no/such/model' could not be downloaded or loaded"):
        train(DOCSCRIPT, dataset, tmp_path, Preset.SMOKE, {"encoder": "/no/such/model"})
    assert train(DOCSCRIPT, dataset, tmp_path, Preset.SMOKE, SHORT).status == "finished"


def test_a_folder_in_use_is_left_alone(dataset, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(InputError, match="not an empty folder"):
        train(find_model("pmi"), dataset, tmp_path, Preset.CPU, {})
    train(find_model("pmi"), dataset, tmp_path / "run", Preset.CPU, {})
    with pytest.raises(InputError, match="another model"):
        train(DOCSCRIPT, dataset, tmp_path / "run", Preset.SMOKE, {})
    with FileLock(tmp_path / "run" / ".lock"), pytest.raises(InputError, match="Another process"):
        train(find_model("pmi"), dataset, tmp_path / "run", Preset.CPU, {})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "has no questions"),
        ("{oops", "train.jsonl, line 1: Invalid JSON"),
        (
            '\n{"id":"q","document":"story-0","context":["e1"],"options":["e99"],"answer":0}',
            "line 2: .* no event 'e99'",
        ),
        ('{"id":"q","document":"story-0","context":["e1"],"options":["e2"],"answer":4}', "answer 4 is not one"),
    ],
)
def test_a_bad_dataset_is_refused_before_a_run_exists(dataset, tmp_path, content, cause):
    broken = shutil.copytree(dataset, tmp_path / "data")
    (broken / "train.jsonl").write_text(content)
    with pytest.raises(InputError, match=cause):
        train(DOCSCRIPT, broken, tmp_path / "run", Preset.SMOKE, {})
    assert not (tmp_path / "run").exists()


def test_ties_are_broken_at_random_and_not_by_position(dataset):
    examples = DatasetFolder(dataset).examples("train")
    assert {choose(example, [0.0] * 5, seed=0) for example in examples} == set(range(5))


def test_the_interval_allows_for_few_documents():
    assert interval(["a"] * 100, [True, False] * 50) == pytest.approx((0.4038, 0.5962), abs=1e-4)  # Wilson's
    assert interval(["a"] * 50 + ["b"] * 50, [True] * 50 + [False] * 50) == (0, 1)


def test_a_paired_difference_is_resampled_by_document():
    assert resampled_interval(["a", "a", "b", "b"], [1, 0, 0, 1]) == (0.5, 0.5)
    assert resampled_interval(["a", "a", "b", "b"], [1, 1, -1, -1]) == (-1, 1)
