"""A training step with each distinct triple encoded once, against one that encodes the triples of every option.

DOCSEP_CORPORA=FOLDER python -m benchmarks.knowledge.step OUT [--steps N]
"""

import argparse
import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast
from unittest.mock import patch

import torch

from benchmarks.dense.data import dense_dataset, public_knowledge
from modeling.catalog import find_model
from modeling.data.dataset import DatasetFolder, TrainingData
from modeling.entry import Preset
from modeling.knowledge.encoding import PhraseEncoder
from modeling.knowledge.model import KnowledgeModel
from modeling.knowledge.settings import KnowledgeSettings
from modeling.training.hardware import accelerated
from modeling.training.journal import Journal
from modeling.training.stepper import Stepper

EVERY_TIME = patch.object(PhraseEncoder, "encode_distinct", PhraseEncoder.encode)


def seconds_per_step(stepper: Stepper, batches: Sequence[Any]) -> float:
    started = time.perf_counter()
    for step, batch in enumerate(batches, start=1):
        stepper.take(step, [batch])
    return (time.perf_counter() - started) / len(batches)


def compare(name: str, overrides: dict[str, Any], data: TrainingData, journal: Journal, steps: int) -> None:
    entry = find_model(name)
    settings = cast(KnowledgeSettings, entry.settings(Preset.CPU, overrides))
    with accelerated(settings) as accelerator:
        model = cast(type[KnowledgeModel], entry.model_type()).for_training(settings, data, journal)
        (phase,) = model.phases(data, journal)
        stepper = Stepper(phase, model.layers, model.backbone.transformer, settings, accelerator)
        warm_up, *batches = islice(phase.batches(settings.seed), steps + 1)
        seconds_per_step(stepper, [warm_up])
        prompts = [example.prompt for example in warm_up]
        once, scores = seconds_per_step(stepper, batches), torch.tensor(model.score(prompts))
        with EVERY_TIME:
            difference = (torch.tensor(model.score(prompts)) - scores).abs().max()
            every_time = seconds_per_step(stepper, batches)
    print(
        f"{name}: {once:.2f} s a step, against {every_time:.2f} s ({every_time / once:.1f} times); "
        f"scores differ by at most {difference:.0e}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--steps", type=int, default=4)
    arguments = parser.parse_args()
    data = TrainingData(DatasetFolder(dense_dataset(arguments.out)))
    overrides = {"knowledge": str(public_knowledge(arguments.out)), "with_training_graphs": True}
    for name in ("roberta-tail", "roberta-template", "roberta-fusion"):
        with TemporaryDirectory() as scratch:
            compare(name, overrides, data, Journal(Path(scratch)), arguments.steps)


if __name__ == "__main__":
    main()
