"""The training loop of every model that learns by gradient descent."""

from itertools import islice
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING

from accelerate import Accelerator
from accelerate.utils import gather_object

from modeling.data.dataset import TrainingData, by_text
from modeling.evaluation.accuracy import choose
from modeling.training.checkpoints import Checkpoints, Position
from modeling.training.journal import Journal
from modeling.training.phases import Phase
from modeling.training.stepper import Stepper

if TYPE_CHECKING:
    from modeling.training.neural import NeuralModel


class Loop:
    def __init__(self, model: "NeuralModel", data: TrainingData, journal: Journal, accelerator: Accelerator) -> None:
        self._model, self._settings, self._journal, self._accelerator = model, model.settings, journal, accelerator
        self._phases = model.phases(data, journal)
        self._checkpoints = Checkpoints(journal.checkpoint_path, model.layers, accelerator)
        size = min(len(data.validation), model.settings.validation_questions)
        sample = Random(model.settings.seed).sample(data.validation, size)
        self._validation = [example for group in by_text(sample).values() for example in group]

    def run(self) -> None:
        """Leaves the first process with the weights that did best on validation, or the last if there is none."""
        position = self._checkpoints.position()
        self._journal.keep_metrics(sum(phase.steps for phase in self._phases[: position.phase]) + position.step)
        for number, phase in list(enumerate(self._phases))[position.phase :]:
            if number > position.phase:
                position = Position(phase=number)
            self._run_phase(phase, position)
            self._accelerator.free_memory()
        if not self._validation:
            self._journal.note("The dataset has no validation questions, so the last weights were kept.")
        elif self._accelerator.is_main_process:
            self._checkpoints.restore_best(position)
            self._journal.note(f"Kept the weights of step {position.best_step}, the best on validation.")

    def _run_phase(self, phase: Phase, position: Position) -> None:
        model, settings, journal = self._model, self._settings, self._journal
        stepper = Stepper(phase, model.layers, model.backbone.transformer, settings, self._accelerator)
        if position.step:
            self._checkpoints.restore(stepper.optimiser)
            journal.note(f"Resumed from the checkpoint at step {position.step} of {phase.name.lower()}.")
        phase.prepare()
        per_step = settings.batches_per_step
        batches = islice(phase.batches(settings.seed), position.step * per_step, None)
        losses = []
        while position.step < phase.steps:
            if 0 < settings.patience <= position.validations_since_best:
                journal.note(
                    f"Stopped early at step {position.step}: {settings.patience} validations with no new best."
                )
                return
            journal.report(phase.name, position.step, phase.steps)
            position.step += 1
            metric = stepper.take(position.step, list(islice(batches, per_step)))
            losses.append(metric.loss)
            due = position.step % settings.validate_every == 0 or position.step == phase.steps
            if due and self._validation and phase is self._phases[-1]:
                metric.validation_accuracy = self._validate(position)
            journal.record(metric)
            if due:
                self._checkpoints.save(position, stepper.optimiser)
                accuracy = metric.validation_accuracy
                validated = "" if accuracy is None else f", validation accuracy {accuracy:.1%}"
                journal.log(f"Step {position.step} of {phase.steps}: mean loss {fmean(losses):.4f}{validated}")
                losses = []

    def _validate(self, position: Position) -> float:
        with self._accelerator.split_between_processes(self._validation) as own:
            scores = self._model.score([example.prompt for example in own])
            hits = [choose(e, row, self._settings.seed) == e.answer for e, row in zip(own, scores, strict=True)]
        accuracy = fmean(gather_object(hits))
        position.validations_since_best += 1
        if accuracy > position.best_accuracy:
            position.best_step, position.best_accuracy, position.validations_since_best = position.step, accuracy, 0
        return accuracy
