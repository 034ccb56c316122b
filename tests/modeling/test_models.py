"""What every model in the catalog must do."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from modeling.catalog import ENTRIES, find_model
from modeling.data.dataset import DatasetFolder, TrainingData
from modeling.entry import Family, Preset
from modeling.evaluation.evaluate import evaluate_run, load_model
from modeling.training.journal import Journal
from modeling.training.train import train
from tests.llm_mock import running_llm

each_model = pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
LEARNERS = [entry for entry in ENTRIES if entry.name != "random" and entry.family != Family.PROMPTED]


def short(entry):
    return {"steps": 3} if "steps" in entry.settings_type.model_fields else {}


VARIANTS = [
    *((entry, {}) for entry in ENTRIES),
    (find_model("docscript"), {"marking": "question", "head": "cell"}),
    (find_model("docscript"), {"fine_tune": False}),
    *((find_model(name), {"backend": "endpoint"}) for name in ("llm-zero-shot", "llm-cot")),
]


@pytest.fixture(scope="module", params=VARIANTS, ids=lambda variant: f"{variant[0].name} {variant[1]}")
def run(request, dataset, tmp_path_factory):
    (entry, overrides), folder = request.param, tmp_path_factory.mktemp("run")
    with pytest.MonkeyPatch.context() as monkeypatch, running_llm(monkeypatch):
        train(entry, dataset, folder, Preset.SMOKE, short(entry) | overrides, test=True)
        yield folder


@pytest.fixture(scope="module")
def prompts(dataset):
    return [example.prompt for example in DatasetFolder(dataset).examples("test")]


@pytest.mark.parametrize("entry", LEARNERS, ids=lambda entry: entry.name)
def test_it_overfits_a_tiny_set(entry, dataset, tmp_path):
    data = TrainingData(DatasetFolder(dataset))
    # Counts cannot tell apart questions about the same few words, so those models get one.
    fields = entry.settings_type.model_fields
    # event-comp is blind to order, and the fifth question contradicts an earlier one's pairs.
    size = 1 if "steps" not in fields else 4 if entry.name == "event-comp" else 6
    data.train, data.validation = data.train[:size], []
    longer = {"steps": 120, "head_learning_rate": 5e-3, "vector_epochs": 200}
    settings = entry.settings(Preset.SMOKE, {name: value for name, value in longer.items() if name in fields})
    scores = entry.model_type().fit(settings, data, Journal(tmp_path)).score([e.prompt for e in data.train])
    assert np.argmax(scores, axis=1).tolist() == [example.answer for example in data.train]


def test_it_scores_the_same_after_saving_and_loading(run, prompts):
    saved = [json.loads(line)["scores"] for line in (run / "predictions-test.jsonl").read_text().splitlines()]
    assert np.allclose(load_model(run)[0].score(prompts), saved, atol=1e-6)


def test_it_scores_the_same_alone_or_with_options_reordered(run, prompts):
    model, record = load_model(run)
    together = model.score(prompts)
    assert np.allclose([model.score([prompt])[0] for prompt in prompts], together, atol=1e-4)
    if record.model == "majority":
        return  # it goes by place alone
    reordered = model.score([replace(prompt, options=prompt.options[::-1]) for prompt in prompts])
    assert np.allclose(np.fliplr(reordered), together, atol=1e-4)


def test_scoring_needs_no_gold(run, dataset, tmp_path):
    bare = shutil.copytree(dataset, tmp_path / "bare", ignore=shutil.ignore_patterns("graphs.jsonl", "train.jsonl"))
    assert evaluate_run(run, bare, "test") == load_model(run)[1].evaluations["test"]


def test_scoring_training_documents_is_reported(run, dataset):
    assert evaluate_run(run, dataset, "train").documents_seen_in_training == 7
    assert evaluate_run(run, dataset, "test").documents_seen_in_training == 0


@each_model
def test_training_reads_neither_the_test_split_nor_held_out_graphs(entry, dataset, tmp_path):
    bare = shutil.copytree(dataset, tmp_path / "bare", ignore=shutil.ignore_patterns("test.jsonl"))
    training = {json.loads(line)["document"] for line in (bare / "train.jsonl").read_text().splitlines()}
    graphs = (bare / "graphs.jsonl").read_text().splitlines(keepends=True)
    (bare / "graphs.jsonl").write_text("".join(line for line in graphs if json.loads(line)["document"] in training))
    for name, folder in (("whole", dataset), ("reduced", bare)):
        train(entry, folder, tmp_path / name, Preset.SMOKE, short(entry))
    whole, reduced = ((tmp_path / name / "predictions-validation.jsonl").read_text() for name in ("whole", "reduced"))
    assert whole == reduced
