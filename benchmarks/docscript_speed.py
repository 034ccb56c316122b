"""DocScript on the reference contract with 200 questions: speed by marking, the parts of a step, and memory.

python -m benchmarks.docscript_speed CONTRACT.txt [--passes N]
"""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from annotation.meanings import MeaningTable
from annotation.questions.build import build_dataset
from annotation.questions.settings import BuildSettings
from benchmarks.editor.documents import reference_document
from modeling.catalog import find_model
from modeling.data.dataset import DatasetFolder, Example, Prompt, TrainingData
from modeling.entry import Preset
from modeling.training.journal import MAIN_PHASE, Journal, Progress

QUESTIONS = 200
# The paper's LongT5 has the size of this one.
PAPER_SIZE: dict[str, Any] = {
    "encoder": "google/flan-t5-base",
    "instruction_steps": 1,
    "accumulation": 1,
    "graph": "gold",
}


@dataclass(frozen=True)
class Measures:
    step: float  # seconds
    scoring: float  # seconds
    gigabytes: float


def with_questions(folder: Path) -> TrainingData:
    """Drawn at random: the contract's own links give too few, and what is asked does not affect the time."""
    data, random = TrainingData(DatasetFolder(folder)), Random(0)
    drawn = (tuple(random.sample(range(len(data.texts[0].events)), 9)) for _ in range(QUESTIONS))
    data.train = [Example(str(n), Prompt(data.texts[0], events[:4], events[4:]), 0) for n, events in enumerate(drawn)]
    return data


def measure(folder: Path, preset: Preset, overrides: dict[str, Any], steps: int, scored: int) -> Measures:
    """The first step warms up and the last saves a checkpoint, so both come on top and are not timed."""
    entry, data, starts = find_model("docscript"), with_questions(folder), []

    def listen(progress: Progress) -> None:
        if progress.stage == MAIN_PHASE:
            starts.append(time.perf_counter())

    settings = entry.settings(preset, overrides | {"steps": steps + 2, "validate_every": steps + 2})
    with TemporaryDirectory() as scratch:
        model = entry.model_type().fit(settings, data, Journal(Path(scratch), listen))
        gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
        model.save(Path(scratch))
        del model
        # Loaded anew, so that nothing is remembered from training.
        model = entry.model_type().load(settings, Path(scratch))
    started = time.perf_counter()
    model.score([example.prompt for example in data.train[:scored]])
    return Measures((starts[-1] - starts[1]) / steps, time.perf_counter() - started, gigabytes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contract", type=Path, help="A text of 2,500 words or more.")
    parser.add_argument("--passes", type=int, default=20, help="How many questions get a timed pass of their own.")
    arguments = parser.parse_args()
    passes, document = arguments.passes, reference_document("reference", arguments.contract.read_text())
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh_process:
        folder = Path(scratch, "data")
        build_dataset([document], MeaningTable(), BuildSettings(split=(100, 0, 0), context_length=1), folder)

        def run(preset: Preset, overrides: dict[str, Any], steps: int, scored: int = 0) -> Measures:
            return fresh_process.submit(measure, folder, preset, overrides, steps, scored).result()

        shared, each = run(Preset.CPU, {}, 10, QUESTIONS), run(Preset.CPU, {"marking": "question"}, passes, passes)
        for task, fast, slow in (
            ("Training", QUESTIONS / shared.step, 1 / each.step),
            ("Scoring", QUESTIONS / shared.scoring, passes / each.scoring),
        ):
            print(
                f"{task}: {fast:.1f} questions a second shared, {slow:.2f} with a pass each ({fast / slow:.0f} times)"
            )

        # Without fine-tuning the document is read once, so a step is our own layers and nothing else.
        for preset, whole, overrides in ((Preset.CPU, shared, {}), (Preset.PAPER, None, PAPER_SIZE)):
            whole = whole or run(preset, overrides, 1)
            own = run(preset, overrides | {"marking": "shared", "fine_tune": False, "instruction_steps": 0}, 5)
            print(
                f"{preset}: a step takes {whole.step:.2f} s, our layers {own.step:.2f} s; peak {whole.gigabytes:.1f} GB"
            )


if __name__ == "__main__":
    main()
