"""The instruction tasks, the link extractor, and what each switch trains."""

from collections import Counter
from random import Random

import pytest
import torch

from annotation.meanings import Meaning
from modeling.data.dataset import by_text
from modeling.docscript.instructions import TASKS, draw
from modeling.docscript.link_extractor import predict_out_of_fold
from modeling.docscript.link_labels import LABEL_SETS, graph_of, labels_of, scores_of
from modeling.docscript.targets import RELATION_TYPES, Graph, Targets
from modeling.docscript.teacher import Teacher

ALL_LOSSES = {"script", "transport", "order"}


def without_gradient(module):
    return [n for n, p in module.named_parameters() if p.requires_grad and (p.grad is None or not p.grad.any())]


def targets(events, *links):
    table = torch.tensor([(a, b, RELATION_TYPES.index(Meaning(meaning))) for a, meaning, b in links]).T
    precedes = torch.zeros(events, events, dtype=torch.bool)
    for a, meaning, b in links:
        precedes[a, b] = meaning in ("before", "causes")
    return Targets(Graph(table[:2], table[2]), precedes, precedes | precedes.T)


@pytest.mark.parametrize(
    ("overrides", "losses"),
    [
        ({}, ALL_LOSSES),
        ({"marking": "question"}, ALL_LOSSES),
        ({"window_tokens": 16, "gradient_checkpointing": True}, ALL_LOSSES),
        ({"unet": False, "hypergraph": False, "graph": "gold"}, ALL_LOSSES),
        ({"product_feature": False, "cosine_feature": False, "bilinear_features": 0}, ALL_LOSSES),
        ({"script_weight": 1, "instruction_steps": 0}, {"script", "order"}),
        ({"fine_tune": False, "instruction_steps": 0}, ALL_LOSSES),
        (
            {"head": "cell", "read_trigger": False, "time_line": False, "text_distance": False, "order_weight": 0},
            {"script", "transport"},
        ),
    ],
    ids=lambda value: str(sorted(value) if isinstance(value, set) else value),
)
def test_every_part_that_is_on_receives_gradient(data, journal, untrained, overrides, losses):
    model = untrained(**overrides)
    teacher = Teacher(model, data, journal)
    model.layers.train()
    parts = teacher.question_losses(by_text(data.train)[data.texts[0]])
    sum(parts.values()).backward()
    assert set(parts) == losses
    assert without_gradient(model.layers) == []


def test_lambda_shares_the_weight_between_the_two_losses(data, journal, untrained):
    def losses(weight):
        torch.manual_seed(0)
        teacher = Teacher(untrained(script_weight=weight, graph="gold"), data, journal)
        return {name: part.item() for name, part in teacher.question_losses(data.train[:1]).items()}

    even, uneven = losses(0.5), losses(0.9)
    assert [uneven[name] / even[name] for name in ("script", "transport")] == pytest.approx([1.8, 0.2])


def test_instruction_tuning_comes_first_and_each_task_trains_the_whole_transformer(data, journal, untrained):
    model = untrained()
    first, second = model.phases(data, journal)
    assert (first.name, first.steps, second.name) == ("Instruction tuning", 3, "Training")
    instructions = first.epoch(Random(0))
    assert Counter((i.text, i.task) for i in instructions) == Counter((t, task) for t in data.texts for task in TASKS)
    for task, instruction in {instruction.task: instruction for instruction in instructions}.items():
        model.layers.zero_grad()
        first.losses(instruction)[task].backward()
        assert without_gradient(model.backbone.transformer) == []


def test_instructions_have_true_and_balanced_replies(data):
    example, random = data.train[0], Random(0)
    chain, events = (*example.prompt.context, example.prompt.options[example.answer]), example.prompt.text.events
    precedes = torch.zeros(len(events), len(events), dtype=torch.bool)
    for at, event in enumerate(chain):
        precedes[event, list(chain[at + 1 :])] = True
    coherence, reordering, connectivity = (
        [draw(task, example, precedes, random) for _ in range(100)] for task in TASKS
    )

    assert all(set(i.listed) == set(chain) and (i.reply == "yes") == (i.listed == chain) for i in coherence)
    assert all(len(set(i.listed) - set(chain)) == 1 and len(i.listed) == len(chain) for i in reordering)
    assert {i.reply for i in reordering} == {", ".join(events[event].text for event in chain)}
    assert all((i.reply == "true") == (set(i.listed) <= set(chain)) for i in connectivity)
    assert 35 < sum(i.reply == "yes" for i in coherence) < 65
    assert 35 < sum(i.reply == "true" for i in connectivity) < 65


def test_a_frozen_transformer_is_read_again_after_instruction_tuning(data, journal, untrained):
    model = untrained(fine_tune=False)
    _, main = model.phases(data, journal)
    before = model.library.read_once(data.texts[0]).events
    with torch.no_grad():
        model.network.reader.markers += 1
    main.prepare()
    assert not torch.allclose(model.library.read_once(data.texts[0]).events, before)


@pytest.mark.parametrize(("overrides", "steps"), [({}, 300), ({"marking": "question"}, 15 * 84)])
def test_the_number_of_steps_follows_the_data(data, journal, untrained, overrides, steps):
    assert len(data.train) == 84
    assert untrained(steps=0, graph="gold", **overrides).phases(data, journal)[-1].steps == steps


def test_labels_keep_each_links_kind_and_direction():
    graph = graph_of(labels_of(targets(4, (2, "causes", 0), (3, "contains", 1), (1, "same", 0))))
    links = {(a, RELATION_TYPES[kind], b) for (a, b), kind in zip(graph.edges.T.tolist(), graph.types, strict=True)}
    assert links == {(2, "causes", 0), (2, "before", 0), (3, "contains", 1), (0, "equal", 1)}


def test_f1_counts_each_pair_once_and_a_reversed_link_as_wrong():
    gold = targets(4, (0, "before", 1), (2, "before", 1), (0, "equal", 3))
    guess = targets(4, (0, "before", 1), (1, "before", 2))
    score = scores_of([labels_of(gold)], [labels_of(guess)])["temporal"]
    assert (score.precision, score.recall, score.f1, score.gold) == pytest.approx((1 / 2, 1 / 3, 0.4, 3))


@pytest.mark.parametrize(("learnable", "least", "most"), [(True, 0.95, 1), (False, 0, 0.75)])
def test_the_extractor_learns_from_other_documents_only(learnable, least, most):
    torch.manual_seed(0)
    kinds, documents, gold = torch.randn(5, 256), [], []
    for _ in range(12):
        told = torch.randperm(5)
        place = told.argsort().tolist()
        links = [(place[a], "before" if a or b > 1 else "causes", place[b]) for b in range(5) for a in range(b)]
        # Vectors of a document's own can be learned by heart, but teach nothing about another.
        documents.append(kinds[told] if learnable else torch.randn(5, 256))
        gold.append(labels_of(targets(5, *links)))
    scores = scores_of(gold, predict_out_of_fold(documents, gold, 100, lambda done, total: None))
    assert all(least <= scores[name].f1 <= most for name in LABEL_SETS)


def test_the_run_reports_the_extractors_f1(data, journal, untrained):
    untrained().phases(data, journal)
    assert "on 462 temporal links; unknown for causal links" in journal.notes[0]
