"""The training loop. Every step is seeded by its number, so a resumed run equals an unbroken one."""

from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor, nn

from annotation.errors import InputError
from modeling.data.dataset import Example, TrainingData
from modeling.evaluation.accuracy import choose
from modeling.training.journal import Journal, Metric

if TYPE_CHECKING:
    from modeling.training.neural import NeuralModel

_WARM_UP_SHARE = 0.06


def optimise(model: "NeuralModel", data: TrainingData, journal: Journal) -> None:
    """Leaves the model with the weights that did best on validation, or the last ones if there is none."""
    settings, network = model.settings, model.network
    optimiser = _optimiser(model)
    peak_rates = [group["lr"] for group in optimiser.param_groups]
    sample_size = min(len(data.validation), settings.validation_questions)
    validation = Random(settings.seed).sample(data.validation, sample_size)

    state: dict[str, Any] = {"step": 0, "best_step": 0, "best_accuracy": -1.0, "best_weights": {}}
    if journal.checkpoint_path.exists():
        state = torch.load(journal.checkpoint_path, map_location="cpu", weights_only=True)
        network.load_state_dict(state.pop("weights"), strict=False)
        optimiser.load_state_dict(state.pop("optimiser"))
        journal.notes.append(f"Resumed from the checkpoint at step {state['step']}.")
    journal.forget_after(state["step"])

    for step, batch in islice(enumerate(_batches(model, data.train), start=1), state["step"], settings.steps):
        journal.report("Training", step - 1, settings.steps)
        for group, peak in zip(optimiser.param_groups, peak_rates, strict=True):
            group["lr"] = peak * _schedule(step, settings.steps)
        metric = _take_step(model, optimiser, batch, step)
        due = step % settings.validate_every == 0 or step == settings.steps
        if due and validation:
            metric.validation_accuracy = _accuracy(model, validation)
            if metric.validation_accuracy > state["best_accuracy"]:
                state |= {"best_step": step, "best_accuracy": metric.validation_accuracy}
                state["best_weights"] = _trained_weights(network)
        journal.record(metric)
        if due:
            state["step"] = step
            scratch = journal.checkpoint_path.with_suffix(".partial")
            torch.save(state | {"weights": _trained_weights(network), "optimiser": optimiser.state_dict()}, scratch)
            scratch.replace(journal.checkpoint_path)

    network.load_state_dict(state["best_weights"], strict=False)
    journal.notes.append(
        f"Kept the weights of step {state['best_step']}, the best on validation."
        if validation
        else "The dataset has no validation questions, so the last weights were kept."
    )


def _optimiser(model: "NeuralModel") -> torch.optim.Optimizer:
    pretrained = {id(parameter) for parameter in model.backbone.transformer.parameters()}
    trained = [parameter for parameter in model.network.parameters() if parameter.requires_grad]
    return torch.optim.AdamW(
        [
            {"params": [p for p in trained if id(p) in pretrained], "lr": model.settings.learning_rate},
            {
                "params": [p for p in trained if id(p) not in pretrained],
                "lr": model.settings.head_learning_rate,
            },
        ],
        fused=True,
    )


def _schedule(step: int, steps: int) -> float:
    """Rises linearly, then falls linearly."""
    warm_up = max(1, round(steps * _WARM_UP_SHARE))
    return min(step / warm_up, (steps - step + 1) / (steps - warm_up + 1))


def _batches(model: "NeuralModel", examples: list[Example]) -> Iterator[list[Example]]:
    for epoch in count():
        yield from model.epoch(examples, Random(f"{model.settings.seed} {epoch}"))


def _take_step(model: "NeuralModel", optimiser: torch.optim.Optimizer, batch: list[Example], step: int) -> Metric:
    torch.manual_seed(model.settings.seed * 1_000_003 + step)
    model.network.train()
    parts = model.losses(batch)
    loss = torch.stack(list(parts.values())).sum()
    if not loss.isfinite():
        raise InputError(f"The loss became {loss.item()} at step {step}. Lower the learning rates and train again.")
    optimiser.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(model.network.parameters(), 1.0)
    optimiser.step()
    return Metric(step=step, loss=round(loss.item(), 5), parts={k: round(v.item(), 5) for k, v in parts.items()})


def _accuracy(model: "NeuralModel", examples: list[Example]) -> float:
    scores = model.score([example.prompt for example in examples])
    right = sum(choose(e, row, model.settings.seed) == e.answer for e, row in zip(examples, scores, strict=True))
    return right / len(examples)


def _trained_weights(network: nn.Module) -> dict[str, Tensor]:
    return {name: p.detach().to("cpu", copy=True) for name, p in network.named_parameters() if p.requires_grad}
