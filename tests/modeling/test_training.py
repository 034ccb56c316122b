import shutil

import pytest
from filelock import FileLock

from annotation.errors import InputError
from modeling.catalog import Preset, find_model
from modeling.data.dataset import DatasetFolder
from modeling.evaluation.accuracy import choose, interval
from modeling.evaluation.evaluate import evaluate_run
from modeling.training.journal import Journal
from modeling.training.run_folder import read_record
from modeling.training.train import train

DOCSCRIPT = find_model("docscript")
SHORT = {"steps": 8, "validate_every": 3}


def fail_at(step, error):
    def listener(progress):
        if progress.done == step:
            raise error

    return listener


@pytest.mark.parametrize("model", ["docscript", "roberta-fusion"])
def test_an_interrupted_run_looks_unfinished_and_resumes_to_the_same_result(model, dataset, tmp_path):
    entry, whole, broken = find_model(model), tmp_path / "whole", tmp_path / "broken"
    train(entry, dataset, whole, Preset.SMOKE, SHORT)
    with pytest.raises(KeyboardInterrupt):
        train(entry, dataset, broken, Preset.SMOKE, SHORT, listener=fail_at(5, KeyboardInterrupt()))
    with pytest.raises(InputError, match="did not finish"):
        evaluate_run(broken, dataset, "test")
    with pytest.raises(InputError, match="other settings"):
        train(entry, dataset, broken, Preset.SMOKE, SHORT | {"seed": 1})

    assert "Resumed from the checkpoint at step 3." in train(entry, dataset, broken, Preset.SMOKE, SHORT).notes
    assert Journal(broken).metrics() == Journal(whole).metrics()
    assert (broken / "predictions-validation.jsonl").read_text() == (whole / "predictions-validation.jsonl").read_text()


def test_the_best_checkpoint_on_validation_is_kept(dataset, tmp_path):
    record = train(DOCSCRIPT, dataset, tmp_path, Preset.SMOKE, {"steps": 12, "validate_every": 1})
    assert record.evaluations["validation"].accuracy == max(m.validation_accuracy for m in Journal(tmp_path).metrics())


def test_a_crash_is_recorded_with_its_cause(dataset, tmp_path):
    with pytest.raises(InputError, match=r"Training crashed\. MemoryError: no room"):
        train(DOCSCRIPT, dataset, tmp_path, Preset.SMOKE, SHORT, listener=fail_at(2, MemoryError("no room")))
    assert (read_record(tmp_path).status, read_record(tmp_path).evaluations) == ("failed", {})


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
