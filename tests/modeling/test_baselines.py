"""What sets each baseline apart. test_models.py has what they share."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import torch

from annotation.errors import InputError
from modeling.baselines.atomic import as_event, read_atomic
from modeling.baselines.bart import complement_entropy
from modeling.baselines.counting import Bigram, Pmi
from modeling.baselines.heter_event import edges_of
from modeling.baselines.int_senti import LowRankTensor
from modeling.baselines.pairs import EventGraph, PairCounts
from modeling.baselines.settings import BigramSettings, PmiSettings
from modeling.catalog import find_model
from modeling.data.dataset import DatasetFolder, Prompt, Text, TrainingData
from modeling.data.events import Event
from modeling.entry import Preset
from modeling.training.journal import Journal
from modeling.training.train import train
from tests.builders import annotate

ATOMIC = """PersonX ships PersonY's goods\txIntent\tto get paid
PersonX pays ___ late\txIntent\tto save money
PersonX pays ___ late\txIntent\tnone
PersonX pays ___ late\txReact\tguilty
PersonX ships PersonY's goods\txReact\thappy
PersonX waits\txReact\tvertical
PersonX waits\txNeed\tto sit down
"""


def fit(name, dataset, folder, **settings):
    entry = find_model(name)
    return entry.model_type().fit(
        entry.settings(Preset.SMOKE, settings), TrainingData(DatasetFolder(dataset)), Journal(folder)
    )


def test_pmi_has_the_textbook_value():
    pairs = PairCounts(Counter({("a", "b"): 3, ("b", "a"): 3, ("a", "c"): 1, ("c", "a"): 1}))
    assert Pmi(PmiSettings(discount=False), pairs).association("a", "b") == pytest.approx(math.log(2))
    assert Pmi(PmiSettings(), pairs).association("a", "b") == pytest.approx(math.log(2) * 3 / 4 * 3 / 4)
    assert Pmi(PmiSettings(), pairs).association("b", "c") == 0


def test_bigrams_are_ordered_skip_two_and_are_smoothed():
    assert [b for a, b in Bigram.pairs_in(BigramSettings(), range(6)) if a == 1] == [2, 3, 4]
    model = Bigram(BigramSettings(smoothing=1), PairCounts(Counter({("a", "b"): 3, ("a", "c"): 1})))
    assert model.option_score(["a", "b"], "b") == pytest.approx((4 / 8 + 1 / 4) / 2)


def test_random_picks_each_place_alike_and_follows_its_seed(dataset, tmp_path):
    text = DatasetFolder(dataset).examples("test")[0].prompt.text
    prompts = [Prompt(text, (number,), (0, 1, 2, 3, 4)) for number in range(2000)]
    first, second = (np.argmax(fit("random", dataset, tmp_path, seed=seed).score(prompts), axis=1) for seed in (0, 1))
    assert np.allclose(np.bincount(first) / 2000, 0.2, atol=0.03)
    assert (first == second).mean() == pytest.approx(0.2, abs=0.03)


@pytest.mark.parametrize(
    "name", ["event-comp", "pair-lstm", "sam-net", "sgnn", "sgnn-int-senti", "heter-event", "bart"]
)
def test_it_learns_a_script_that_new_documents_repeat(name, dataset, tmp_path):
    record = train(
        find_model(name),
        dataset,
        tmp_path,
        Preset.SMOKE,
        {"steps": 100, "batch_size": 32, "learning_rate": 5e-3},
        test=True,
    )
    assert record.evaluations["test"].accuracy >= 0.5


@pytest.mark.parametrize("name", ["pair-lstm", "sgnn", "heter-event", "bart", "bert"])
def test_contexts_of_different_lengths_share_a_batch(name, dataset, tmp_path):
    model, examples = fit(name, dataset, tmp_path, steps=1), DatasetFolder(dataset).examples("test")[:6]
    prompts = [replace(example.prompt, context=example.prompt.context[n % 4 :]) for n, example in enumerate(examples)]
    assert np.allclose(model.score(prompts), [model.score([prompt])[0] for prompt in prompts], atol=1e-4)


def test_the_event_graph_hides_a_training_questions_own_document(dataset):
    data = TrainingData(DatasetFolder(dataset))
    data.train = [example for example in data.train if example.prompt.text is data.texts[0]]
    graph, example = EventGraph.of(data), data.train[0]
    assert not np.any(graph.weights(example.prompt))
    elsewhere = replace(example.prompt, text=replace(example.prompt.text))
    assert graph.weights(elsewhere)[3][4 + example.answer] > 0


def test_the_low_rank_tensor_equals_the_full_one():
    layer, (a, b) = LowRankTensor(6, slices=4, rank=2), torch.randn(2, 6)
    left, right = (side.weight.view(4, 2, 6) for side in (layer.left, layer.right))
    full = left.mT @ right + layer.diagonal.weight.diag_embed()
    assert torch.allclose(layer(a, b), (a @ full @ b + layer.linear(torch.cat([a, b]))).tanh(), atol=1e-6)


@pytest.mark.parametrize("content", [ATOMIC, "Head;Relation;Tail\r\n\r\n" + ATOMIC.upper().replace("\t", ";")])
def test_atomic_gives_intents_and_the_sentiment_of_reactions(tmp_path, content):
    (tmp_path / "atomic.tsv").write_text(content)
    known, ships, pays = (
        read_atomic(tmp_path),
        Event("ships", "person", "person goods"),
        Event("pays", "person", "late"),
    )
    assert known.intents == [(pays, ("to", "save", "money")), (ships, ("to", "get", "pay"))]
    assert known.sentiments == [(pays, False), (ships, True)]
    assert as_event("person x waits") == Event("waits", "person")


def test_atomic_with_its_columns_turned_round_is_refused(tmp_path):
    (file := tmp_path / "atomic.tsv").write_text("to own it\txIntent\tPersonX pays\n")
    with pytest.raises(InputError, match="events in the tail's column"):
        read_atomic(file)


def test_accents_read_the_same_however_they_are_stored(tmp_path):
    (file := tmp_path / "atomic.tsv").write_text("PersonX opens a cafe\u0301\txIntent\tre\u0301sume\u0301\n")
    assert read_atomic(file).intents == [(Event("opens", "person", "a caf\xe9"), ("r\xe9sum\xe9",))]


def test_int_senti_says_what_it_was_pretrained_on(dataset, tmp_path):
    entry, file = find_model("sgnn-int-senti"), tmp_path / "atomic.tsv"
    file.write_text(ATOMIC)
    train(entry, dataset, tmp_path / "with", Preset.SMOKE, {"atomic": str(file), "pretraining_steps": 60, "steps": 1})
    losses = [metric.parts for metric in Journal(tmp_path / "with").metrics()]
    assert all(losses[59][name] < losses[0][name] / 2 for name in ("event", "intent", "sentiment"))
    without = train(entry, dataset, tmp_path / "without", Preset.SMOKE, {"steps": 1})
    assert any("only the event objective" in note for note in without.notes)
    assert Journal(tmp_path / "without").metrics()[0].parts.keys() == {"event"}
    file.write_text("PersonX waits\txNeed\tto sit down\n")
    with pytest.raises(InputError, match="no xIntent or xReact"):
        read_atomic(file)


def test_heter_event_joins_words_and_events():
    words = torch.tensor([[[1, 2, 0, 0], [3, 0, 0, 0], [4, 0, 2, 0]]])
    edges = edges_of(words, torch.zeros(1, 3, 3, dtype=torch.bool), context=2)[:, 0]
    word_word, word_event, event_event = (own.triu(1).nonzero().tolist() for own in edges)
    assert word_word == [[3, 4], [4, 13], [11, 13]]
    assert word_event == [[0, 3], [0, 4], [1, 7], [2, 11], [2, 13]]
    assert event_event == [[0, 1]]


def test_bert_keeps_every_event_of_a_long_document(dataset, tmp_path):
    model = fit("bert", dataset, tmp_path, steps=1, max_tokens=32)
    text = Text.of(annotate((" lot" * 500 + " ").join(["plan", "order", "build", "pack"]), "plan,order,build,pack"))
    excerpt = model.excerpt(Prompt(text, (3, 0), (2, 1)))
    assert len(excerpt.tokens) == 30
    words = [model.backbone.tokenizer.decode(excerpt.words(event)) for event in range(4)]
    assert words == ["pack", "plan", "build", "order"]


def test_complement_entropy_is_greatest_when_the_wrong_options_are_level():
    answer = torch.tensor([0])
    assert complement_entropy(torch.tensor([[9.0, 1, 1, 1, 1]]), answer) == pytest.approx(math.log(4) / 4)
    assert complement_entropy(torch.tensor([[9.0, 30, 1, 1, 1]]), answer) == pytest.approx(0, abs=1e-6)
