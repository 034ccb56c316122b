import json
import math
import shutil

import pytest
import torch

from annotation.errors import InputError
from modeling.catalog import find_model
from modeling.data.dataset import DatasetFolder, TrainingData
from modeling.entry import Preset
from modeling.evaluation.evaluate import evaluate_run
from modeling.evaluation.predictions import PredictionsFile
from modeling.knowledge.facts import Triple
from modeling.knowledge.indexing import build_knowledge
from modeling.knowledge.integration import KnowledgeAttention, RepresentationFusion, as_sentence
from modeling.knowledge.relations import RELATIONS
from modeling.knowledge.retrieval import KnowledgeBase
from modeling.knowledge.sources.opening import open_source
from modeling.training.journal import Journal
from modeling.training.train import train
from tests.builders import STEPS
from tests.knowledge_files import write_riddles
from tests.modeling.test_loop import fail_at

WITH_KNOWLEDGE = ["roberta-tail", "roberta-template", "roberta-fusion"]
ABOUT_STEPS = "".join(f"they {step} it\tResult\tall is well {step}\n" for step in STEPS[::2])
FUSION = find_model("roberta-fusion")


@pytest.fixture(scope="module")
def riddles(tmp_path_factory):
    folder = tmp_path_factory.mktemp("riddles")
    build_knowledge([open_source(write_riddles(folder / "mcnc"))], folder / "base")
    return folder


def riddle_accuracy(riddles, run, model, **settings):
    """Within one pass over the questions, so that none is learnt by heart."""
    settings |= {"steps": 250, "validate_every": 50, "batch_size": 16, "precision": "fp32", "head_learning_rate": 5e-3}
    settings |= {} if model == "roberta" else {"knowledge": str(riddles / "base")}
    return (
        train(find_model(model), riddles / "mcnc", run, Preset.SMOKE, settings, test=True).evaluations["test"].accuracy
    )


@pytest.mark.parametrize(
    ("model", "settings"),
    [*((model, {}) for model in WITH_KNOWLEDGE), ("roberta-tail", {"scaled_attention": False, "interaction": False})],
)
def test_where_only_the_knowledge_reveals_the_answer_it_is_learnt(riddles, tmp_path, model, settings):
    assert riddle_accuracy(riddles, tmp_path, model, **settings) > 0.8


@pytest.mark.parametrize(("model", "settings"), [("roberta", {}), ("roberta-fusion", {"random_triples": True})])
def test_without_that_knowledge_a_model_stays_at_chance(riddles, tmp_path, model, settings):
    assert 0.12 < riddle_accuracy(riddles, tmp_path, model, **settings) < 0.28


def untrained(dataset, folder, model="roberta-fusion", **overrides):
    entry, data = find_model(model), TrainingData(DatasetFolder(dataset))
    return entry.model_type().for_training(entry.settings(Preset.SMOKE, overrides), data, Journal(folder)), data.train


def test_attention_follows_the_papers_equations_and_no_triples_give_a_zero_context():
    attention = KnowledgeAttention(2, scaled=False, interaction=False)
    attention.load_state_dict({"score.weight": torch.tensor([[1.0, 0, 10, 100]]), "score.bias": torch.zeros(1)})
    sequences = torch.tensor([[math.log(3), 0], [5, 5]], requires_grad=True)
    scores, weights = attention(sequences, torch.eye(2), torch.tensor([[0, 1, -1], [-1, -1, -1]]))
    assert torch.allclose(weights, torch.tensor([[0.75, 0.25, 0], [0, 0, 0]]))
    assert scores.tolist() == pytest.approx([math.log(3) + 7.5 + 25, 5])
    scores.sum().backward()
    assert sequences.grad.isfinite().all()


def test_fusion_joins_head_tail_and_relation():
    fusion, vectors = RepresentationFusion(3), {"a": torch.randn(3), "b": torch.randn(3)}
    (key,) = fusion([Triple("a", "Reason", "b")], lambda phrases: torch.stack([vectors[p] for p in phrases]))
    assert torch.allclose(
        key, fusion.fuse(torch.cat([vectors["a"], vectors["b"], fusion.relation.weight[3]])), atol=1e-6
    )


def test_every_relation_has_a_wording_of_its_own():
    sentences = [as_sentence(Triple("He calls.", relation, "he leaves")) for relation in RELATIONS]
    assert (len(set(sentences)), sentences[0]) == (15, "He calls happens before he leaves")


def test_a_long_chain_loses_its_oldest_events_and_never_the_option(dataset, tmp_path):
    model, _ = untrained(dataset, tmp_path, "roberta", max_tokens=16)

    def read(context, option):
        return model.backbone.tokenizer.decode(model.encoder.chain(context, option)).split()

    assert " ".join(read(STEPS[:2], "pay")) == "<s> plan ## order ## pay </s>"
    assert read(STEPS, "pay") == ["<s>", "##", *" ## ".join([*STEPS[-6:], "pay"]).split(), "</s>"]
    assert read(STEPS, "pay" + " ship" * 50)[:4] == ["<s>", "##", "pay", "ship"]


@pytest.mark.parametrize("name", WITH_KNOWLEDGE)
def test_each_triple_is_encoded_once_with_the_scores_and_gradients_of_encoding_it_every_time(dataset, tmp_path, name):
    (model, examples), encoded = untrained(dataset, tmp_path, name, option_knowledge=True), []
    model.backbone.transformer.register_forward_hook(
        lambda module, _, inputs, output: encoded.extend(map(tuple, inputs["input_ids"].tolist())), with_kwargs=True
    )

    def outcome():
        model.network.zero_grad()
        scores = model.option_scores([example.prompt for example in examples[:8]])
        scores.square().sum().backward()
        return scores, torch.cat([w.grad.flatten() for w in model.network.parameters() if w.grad is not None])

    once = outcome()
    assert len(encoded) == len(set(encoded))
    model.encoder.encode_distinct = model.encoder.encode
    encoded.clear()
    for ours, theirs in zip(once, outcome(), strict=True):
        assert torch.allclose(ours, theirs, atol=1e-3 * theirs.abs().max().item())
    assert len(encoded) > 3 * len(set(encoded))


@pytest.mark.parametrize("option_knowledge", [False, True])
def test_a_run_keeps_each_questions_triples_and_attention(dataset, tmp_path, option_knowledge):
    record = train(FUSION, dataset, tmp_path, Preset.SMOKE, {"steps": 2, "option_knowledge": option_knowledge})
    assert record.figures == {"training_events_with_knowledge": 1, "held_out_events_with_knowledge": 1}
    file = PredictionsFile(tmp_path / "predictions-validation.jsonl")
    assert len(file.places("", True)) / len(file.places("", None)) == record.evaluations["validation"].accuracy
    explanation = file.read(0).explanation
    for option in range(5):
        assert sum(triple.weights[option] or 0 for triple in explanation.triples) == pytest.approx(1, abs=1e-3)
    phrases = explanation.context + explanation.options
    assert all(phrases[triple.event] in (triple.head, triple.tail) for triple in explanation.triples)
    assert any(None in triple.weights for triple in explanation.triples) == option_knowledge


@pytest.mark.parametrize(
    ("table", "both", "share"), [(ABOUT_STEPS, False, 0.5), (ABOUT_STEPS, True, 1), ("a,Result,b", False, 0)]
)
def test_a_run_reports_the_share_of_events_that_found_knowledge(dataset, index, base, tmp_path, table, both, share):
    index(table)
    settings = {"steps": 2, "knowledge": str(base), "with_training_graphs": both}
    record = train(FUSION, dataset, tmp_path / "run", Preset.SMOKE, settings)
    assert record.figures["training_events_with_knowledge"] == share
    assert any(note.startswith(f"{share:.1%} of the training events") for note in record.notes)


def test_results_are_cached_for_each_dataset_and_index(dataset, index, base, tmp_path, monkeypatch):
    asked, retrieve = [], KnowledgeBase.retrieve
    monkeypatch.setattr(KnowledgeBase, "retrieve", lambda *arguments: asked.append(1) or retrieve(*arguments))
    monkeypatch.setenv("DOCSEP_CACHE", str(tmp_path / "cache"))

    def searches(**overrides):
        asked.clear()
        untrained(dataset, tmp_path, knowledge=str(base), **overrides)
        return bool(asked)

    index(ABOUT_STEPS)
    assert [searches(), searches(), searches(triples_per_event=1)] == [True, False, True]
    index(f"{ABOUT_STEPS}order\tResult\tx")
    assert [searches(), searches()] == [True, False]
    for path in (tmp_path / "cache").rglob("*.json"):
        path.write_text("{")
    assert searches()


def test_a_run_scores_its_own_dataset_without_the_base_and_others_only_with_it(dataset, riddles, index, base, tmp_path):
    index(ABOUT_STEPS)
    run, moved, other = tmp_path / "run", tmp_path / "moved", riddles / "mcnc"
    train(FUSION, dataset, run, Preset.SMOKE, {"steps": 2, "knowledge": str(base)})
    expected = [evaluate_run(run, data, "test") for data in (dataset, other)]
    base.rename(moved)
    assert [evaluate_run(run, dataset, "test"), evaluate_run(run, other, "test", knowledge=moved)] == expected
    with pytest.raises(InputError, match="is gone"):
        evaluate_run(run, other, "test")
    with pytest.raises(InputError, match="other knowledge"):
        evaluate_run(run, other, "test", knowledge=riddles / "base")


def test_a_run_does_not_resume_with_other_knowledge(dataset, index, base, tmp_path):
    settings = {"steps": 4, "validate_every": 2, "knowledge": str(base)}
    index(ABOUT_STEPS)
    with pytest.raises(KeyboardInterrupt):
        train(FUSION, dataset, tmp_path / "run", Preset.SMOKE, settings, listener=fail_at(3, KeyboardInterrupt()))
    index("pay,Result,ship")
    with pytest.raises(InputError, match="knowledge has changed"):
        train(FUSION, dataset, tmp_path / "run", Preset.SMOKE, settings)


def test_a_base_with_a_held_out_documents_graph_is_refused(dataset, index, base, tmp_path):
    index(dataset)
    untrained(dataset, tmp_path, knowledge=str(base))
    other = shutil.copytree(dataset, tmp_path / "other")
    documents = [json.loads(line) for line in (other / "documents.jsonl").read_text().splitlines()]
    next(document for document in documents if document["split"] == "train")["split"] = "test"
    (other / "documents.jsonl").write_text("\n".join(map(json.dumps, documents)))
    with pytest.raises(InputError, match="which this dataset holds out"):
        untrained(other, tmp_path, knowledge=str(base))


def test_the_paper_preset_has_the_papers_schedule():
    settings = FUSION.settings(Preset.PAPER, {})
    assert (settings.batch_size, settings.max_tokens, settings.learning_rate, settings.steps) == (32, 64, 1e-5, 10_000)
    assert (settings.frozen_layers, settings.interaction, settings.option_knowledge) == (0, False, False)
