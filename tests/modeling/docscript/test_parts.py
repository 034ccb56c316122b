"""Known answers for the layers and the losses."""

import math

import pytest
import torch
from torch.nn import functional

from modeling.docscript.hypergraph import EdgeEncoder, dual_incidence
from modeling.docscript.network import soonest_scores
from modeling.docscript.order_prior import OrderPrior
from modeling.docscript.pair_features import PairFeatures
from modeling.docscript.settings import PairSettings
from modeling.docscript.transport import transport_loss
from modeling.docscript.unet import UNet


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_the_dual_puts_each_edge_on_the_hyperedges_of_its_ends():
    nodes, hyperedges = dual_incidence(torch.tensor([[0, 1, 0], [1, 2, 3]]))
    incidence = torch.zeros(3, 4).index_put((nodes, hyperedges), torch.tensor(1.0))
    assert incidence.tolist() == [[1, 1, 0, 0], [0, 1, 1, 0], [1, 0, 0, 1]]


@pytest.mark.parametrize(("pass_messages", "changed"), [(True, [True, True, False]), (False, [True, False, False])])
def test_edges_hear_only_from_edges_that_share_an_event(pass_messages, changed):
    encoder, events = EdgeEncoder(8, 3, 4, pass_messages), torch.randn(6, 8)
    before, after = (encoder(events, torch.tensor([[0, 1, 3], [1, 2, 4]]), torch.tensor([t, 0, 0])) for t in (0, 1))
    assert [not torch.equal(a, b) for a, b in zip(before, after, strict=True)] == changed


def test_an_edge_keeps_its_direction():
    encoder, events = EdgeEncoder(8, 3, 4), torch.randn(2, 8)
    forward, backward = (encoder(events, torch.tensor(ends), torch.tensor([0])) for ends in ([[0], [1]], [[1], [0]]))
    assert not torch.allclose(forward, backward)


def test_transport_has_the_known_cost_and_gives_nothing_for_collapse():
    points = torch.tensor([[1.0, 0.0], [-1.0, 0.0]])
    assert transport_loss(points, points.flip(0)) == pytest.approx(0, abs=1e-6)
    assert transport_loss(points, points.flip(1)) == pytest.approx(1)
    assert transport_loss(torch.ones(4, 2), torch.ones(3, 2)) == pytest.approx(1)


def test_transport_follows_the_closed_form_of_the_entropic_plan():
    # Costs are 1 - c on the diagonal and 1 + c off it, so the diagonal gets sigmoid(2c / 0.1) of the mass.
    c = 0.1
    turned = torch.tensor([c, math.sqrt(1 - c**2)])
    loss = transport_loss(torch.tensor([[1.0, 0.0], [-1.0, 0.0]]), torch.stack([turned, -turned]))
    assert loss == pytest.approx(1 - c * math.tanh(c / 0.1), abs=1e-5)


@pytest.mark.parametrize("product", [False, True])
@pytest.mark.parametrize("cosine", [False, True])
@pytest.mark.parametrize("forms", [0, 1, 3])
def test_pair_features_equal_the_papers_formula(product, cosine, forms):
    settings = PairSettings(event_size=6, product_feature=product, cosine_feature=cosine, bilinear_features=forms)
    layer, events = PairFeatures(settings), torch.randn(3, 6)
    a, b = events[0], events[2]
    features = [a * b] * product + [functional.cosine_similarity(a, b, dim=0)[None]] * cosine
    features += [(a @ form @ b)[None] for form in layer.bilinear]
    assert torch.allclose(layer(events)[0, 2], layer.mix(torch.cat(features or [a, b])), atol=1e-5)


@pytest.mark.parametrize("events", [2, 7, 12])
def test_the_unet_takes_any_size_and_carries_news_between_cells(events):
    unet, matrix = UNet(4), torch.randn(events, events, 4, requires_grad=True)
    result = unet(matrix)
    result[0, 1].sum().backward()
    assert result.shape == matrix.shape
    assert matrix.grad[-1, 0].any()


def test_the_time_line_never_puts_two_events_before_each_other():
    logits = OrderPrior(PairSettings(text_distance=False))(10 * torch.randn(20, 64))
    assert (logits > 0).any()
    assert not ((logits > 0) & (logits.T > 0)).any()


def test_the_order_head_picks_the_soonest_option_after_the_context():
    moments = torch.arange(8.0)
    precedes = 20 * (moments - moments[:, None]) - 10
    scores = soonest_scores(precedes, torch.tensor([2, 5]), torch.tensor([[7, 0, 4, 5, 1], [7, 0, 4, 6, 1]]))
    assert scores.exp().round().tolist() == [[0, 0, 1, 0, 0], [0, 0, 0, 1, 0]]
