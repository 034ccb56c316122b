"""The loop that all neural models share."""

import subprocess
import sys
import time
from random import Random

import pytest
import torch

from annotation.errors import InputError
from modeling.catalog import find_model
from modeling.config import MachineSettings
from modeling.data.dataset import DatasetFolder, TrainingData
from modeling.docscript.model import DocScript
from modeling.entry import Preset
from modeling.evaluation.evaluate import evaluate_run
from modeling.training import hardware
from modeling.training.journal import Journal
from modeling.training.phases import by_length
from modeling.training.run_folder import read_record
from modeling.training.train import train

DOCSCRIPT = find_model("docscript")
SHORT = {"steps": 8, "validate_every": 3, "device": "cpu"}


def fail_at(step, error, stage="Training"):
    def listener(progress):
        if (progress.stage, progress.done) == (stage, step):
            raise error

    return listener


def outcome(folder):
    return Journal(folder).metrics(), (folder / "predictions-validation.jsonl").read_text()


def losses(dataset, folder, **overrides):
    train(DOCSCRIPT, dataset, folder, Preset.SMOKE, SHORT | {"precision": "fp32"} | overrides)
    return [metric.loss for metric in Journal(folder).metrics()]


@pytest.mark.parametrize(
    ("model", "overrides", "stage"),
    [
        ("roberta-fusion", {"accumulation": 2, "gradient_checkpointing": True}, "Training"),
        ("docscript", {"fine_tune": False}, "Training"),
        ("docscript", {"instruction_steps": 7}, "Instruction tuning"),
    ],
)
def test_an_interrupted_run_looks_unfinished_and_resumes_to_the_same_result(model, overrides, stage, dataset, tmp_path):
    entry, settings, whole, broken = find_model(model), SHORT | overrides, tmp_path / "whole", tmp_path / "broken"
    train(entry, dataset, whole, Preset.SMOKE, settings)
    with pytest.raises(KeyboardInterrupt):
        train(entry, dataset, broken, Preset.SMOKE, settings, listener=fail_at(5, KeyboardInterrupt(), stage))
    with pytest.raises(InputError, match="did not finish"):
        evaluate_run(broken, dataset, "test")
    with pytest.raises(InputError, match="other settings"):
        train(entry, dataset, broken, Preset.SMOKE, settings | {"seed": 1})

    notes = train(entry, dataset, broken, Preset.SMOKE, settings).notes
    assert f"Resumed from the checkpoint at step 3 of {stage.lower()}." in notes
    assert outcome(broken) == outcome(whole)
    assert not (broken / "checkpoint").exists()


def test_a_killed_command_leaves_advice_and_resumes_to_the_same_result(dataset, tmp_path):
    settings, killed = SHORT | {"steps": 60, "patience": 0}, tmp_path / "killed"
    command = [sys.executable, "-m", "modeling", "train", "docscript", "--preset=smoke", f"--data={dataset}"]
    command += [f"--out={killed}", *(f"--set={key}={value}" for key, value in settings.items())]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:
        while len(Journal(killed).metrics()) < 8 and child.poll() is None:
            time.sleep(0.01)
        child.kill()
        assert "memory ran out. Train anew with one or more of: gradient_checkpointing on" in child.stderr.read()
    for folder in (killed, tmp_path / "whole"):
        train(DOCSCRIPT, dataset, folder, Preset.SMOKE, settings)
    assert outcome(killed) == outcome(tmp_path / "whole")


def test_two_processes_learn_what_one_does_from_two_batches_a_step_and_resume_too(dataset, tmp_path):
    settings = SHORT | {"precision": "fp32", "processes": 2}
    with pytest.raises(KeyboardInterrupt):
        train(DOCSCRIPT, dataset, tmp_path / "two", Preset.SMOKE, settings, listener=fail_at(5, KeyboardInterrupt()))
    two = losses(dataset, tmp_path / "two", processes=2)
    assert two == pytest.approx(losses(dataset, tmp_path / "one", accumulation=2), abs=1e-3)
    assert two != pytest.approx(losses(dataset, tmp_path / "plain"), abs=1e-3)
    assert read_record(tmp_path / "two").evaluations == read_record(tmp_path / "one").evaluations


def test_checkpointing_changes_nothing_and_mixed_precision_little(dataset, tmp_path):
    plain, mixed = losses(dataset, tmp_path / "plain"), losses(dataset, tmp_path / "mixed", precision="bf16")
    assert losses(dataset, tmp_path / "saving", gradient_checkpointing=True) == pytest.approx(plain, abs=1e-4)
    assert mixed != plain
    assert mixed == pytest.approx(plain, rel=0.05)


def test_the_best_checkpoint_on_validation_is_kept(dataset, tmp_path):
    record = train(DOCSCRIPT, dataset, tmp_path, Preset.SMOKE, {"steps": 12, "validate_every": 1})
    best = max(metric.validation_accuracy or 0 for metric in Journal(tmp_path).metrics())
    assert record.evaluations["validation"].accuracy == best


def test_training_stops_when_validation_no_longer_improves(dataset, tmp_path):
    still = {"learning_rate": 1e-12, "head_learning_rate": 1e-12, "steps": 100, "validate_every": 2, "patience": 3}
    notes = train(DOCSCRIPT, dataset, tmp_path, Preset.SMOKE, still).notes
    assert notes[-2:] == [
        "Stopped early at step 8: 3 validations with no new best.",
        "Kept the weights of step 2, the best on validation.",
    ]


def exhaust_memory(progress):
    if progress.stage == "Training":
        torch.empty(2**58, dtype=torch.uint8)


@pytest.mark.parametrize(
    ("overrides", "listener", "cause"),
    [
        ({}, fail_at(2, ValueError("odd")), r"Training crashed\. ValueError: odd"),
        ({}, exhaust_memory, "ran out of memory.* smaller window_tokens"),
        ({}, fail_at(2, torch.OutOfMemoryError("CUDA out of memory.")), "ran out of memory"),
        (
            {"head_learning_rate": 1e30, "instruction_steps": 0},
            None,
            "stopped being a number at step 2 of training.* lower `learning_rate`",
        ),
        ({"precision": "fp16"}, None, "fp16 needs a CUDA GPU"),
    ],
)
def test_a_failure_is_recorded_with_its_cause_and_advice(dataset, tmp_path, overrides, listener, cause):
    with pytest.raises(InputError, match=cause) as failure:
        train(DOCSCRIPT, dataset, tmp_path, Preset.SMOKE, SHORT | overrides, listener=listener)
    assert (read_record(tmp_path).status, read_record(tmp_path).evaluations) == ("failed", {})
    assert Journal(tmp_path).log_lines()[-1].endswith(str(failure.value))


def test_a_launcher_is_refused(dataset, tmp_path, monkeypatch):
    monkeypatch.setenv("WORLD_SIZE", "2")
    with pytest.raises(InputError, match="set `processes`"):
        DocScript.fit(DOCSCRIPT.settings(Preset.SMOKE, {}), TrainingData(DatasetFolder(dataset)), Journal(tmp_path))


@pytest.mark.parametrize(
    ("present", "wanted", "picked"),
    [
        ({"cuda", "mps", "bf16"}, "auto", ("cuda", "bf16")),
        ({"cuda"}, "auto", ("cuda", "fp32")),
        ({"mps", "bf16"}, "auto", ("mps", "fp32")),
        ({"cuda", "bf16"}, "cpu", ("cpu", "bf16")),
        (set(), "auto", ("cpu", "fp32")),
    ],
)
def test_the_device_and_the_precision_follow_the_hardware(monkeypatch, present, wanted, picked):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: "cuda" in present)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: "mps" in present)
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **_: "bf16" in present)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": "bf16" in present})
    settings = MachineSettings(device=wanted)
    assert (hardware.pick_device(settings).type, hardware.pick_precision(settings)) == picked


def test_batches_hold_everything_once_and_need_little_padding():
    lengths = list(range(1, 1001))
    batches = by_length(lengths, int, 8, Random(0))
    assert sorted(length for batch in batches for length in batch) == lengths
    assert sum(len(batch) * max(batch) for batch in batches) < 1.1 * sum(lengths)
    assert batches != by_length(lengths, int, 8, Random(1))
