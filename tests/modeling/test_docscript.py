import pytest
import torch
import transformers

from annotation.errors import InputError
from modeling.catalog import Preset, find_model
from modeling.data.dataset import DatasetFolder, TrainingData, by_text
from modeling.docscript.hypergraph import EdgeEncoder, dual_incidence
from modeling.docscript.long_t5 import load_long_t5, with_local_attention
from modeling.docscript.marking import MARKER, mark
from modeling.docscript.model import DocScript
from modeling.docscript.pair_matrix import PairFeatures
from modeling.docscript.transport import transport_loss
from modeling.docscript.unet import UNet
from modeling.pretrained import tiny_backbone
from modeling.training.journal import Journal

T5 = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 2, "num_heads": 2, "feed_forward_proj": "gated-gelu"}


@pytest.fixture
def data(dataset):
    torch.manual_seed(0)
    return TrainingData(DatasetFolder(dataset))


def untrained(data, tmp_path, **overrides):
    return DocScript.for_training(find_model("docscript").settings(Preset.SMOKE, overrides), data, Journal(tmp_path))


def test_the_dual_puts_each_edge_on_the_hyperedges_of_its_ends():
    assert dual_incidence(torch.tensor([[0, 1, 0], [1, 2, 3]])).T.tolist() == [
        [0, 0],
        [0, 1],
        [1, 1],
        [1, 2],
        [2, 0],
        [2, 3],
    ]


def test_edges_hear_only_from_edges_that_share_an_event():
    torch.manual_seed(0)
    encoder, events, edges = EdgeEncoder(8, 3, 4), torch.randn(6, 8), torch.tensor([[0, 1, 3], [1, 2, 4]])
    before, after = (encoder(events, edges, torch.tensor([first, 0, 0])) for first in (0, 1))
    assert [not torch.equal(a, b) for a, b in zip(before, after, strict=True)] == [True, True, False]


def test_transport_has_the_known_cost_and_gives_nothing_for_collapse():
    points = torch.tensor([[1.0, 0.0], [-1.0, 0.0]])
    assert transport_loss(points, points.flip(0)) == pytest.approx(0, abs=1e-6)
    assert transport_loss(points, points.flip(1)) == pytest.approx(1)
    assert transport_loss(torch.ones(4, 2), torch.ones(3, 2)) == pytest.approx(1)


@pytest.mark.parametrize("events", [2, 7, 12])
def test_the_pair_matrix_has_a_direction_and_any_size(events):
    matrix = PairFeatures(8, 4)(torch.randn(events, 8))
    assert not torch.allclose(matrix[0, 1], matrix[1, 0])
    assert UNet(4)(matrix).shape == (events, events, 4)


def test_a_long_t5_started_from_a_t5_agrees_with_it_on_short_input():
    t5 = transformers.T5Model(transformers.T5Config(vocab_size=50, **T5)).eval()
    inputs = {"input_ids": torch.randint(50, (1, 40)), "decoder_input_ids": torch.randint(50, (1, 5))}
    assert torch.allclose(
        with_local_attention(t5)(**inputs).last_hidden_state, t5(**inputs).last_hidden_state, atol=1e-5
    )


def test_an_encoder_in_a_folder_is_converted_or_refused_by_kind(tmp_path):
    bert = transformers.BertConfig(hidden_size=8, num_hidden_layers=1, num_attention_heads=1, intermediate_size=8)
    for name, config in (("t5", transformers.T5Config(**T5)), ("bert", bert)):
        backbone = tiny_backbone(config, ["some words"])
        backbone.transformer.save_pretrained(tmp_path / name)
        backbone.tokenizer.save_pretrained(tmp_path / name)
    assert load_long_t5(str(tmp_path / "t5"), []).transformer.config.model_type == "longt5"
    with pytest.raises(InputError, match="is a bert model"):
        load_long_t5(str(tmp_path / "bert"), [])


def test_each_event_has_a_marker_and_no_window_drops_one(data, tmp_path):
    text, tokenizer = data.texts[0], untrained(data, tmp_path).backbone.tokenizer
    marked = mark(text, tokenizer)
    for event, marker, trigger in zip(text.events, marked.markers, marked.triggers, strict=True):
        assert (marked.tokens[marker], trigger) == (MARKER, [marker + 1])
        assert tokenizer.decode(marked.tokens[marker + 1]) == event.text
    assert max(map(len, marked.windows(16))) <= 16
    assert set(marked.markers) <= {position for window in marked.windows(16) for position in window}


@pytest.mark.parametrize("overrides", [{}, {"window_tokens": 16}, {"head": "cell", "read_trigger": False}])
def test_every_part_receives_gradient(data, tmp_path, overrides):
    model = untrained(data, tmp_path, **overrides)
    parts = model.losses(by_text(data.train)[data.texts[0]])
    sum(parts.values()).backward()
    assert set(parts) == {"script", "transport", "order"}
    assert [name for name, p in model.network.named_parameters() if p.grad is None or not p.grad.any()] == []


def test_too_many_events_are_refused_rather_than_cut(data, tmp_path):
    with pytest.raises(InputError, match="has 12 events, and `max_events` is 10"):
        untrained(data, tmp_path, max_events=10)
