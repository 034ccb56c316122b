"""The training loop of every model that learns by gradient descent."""

from collections.abc import Callable, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple, Protocol

from accelerate import Accelerator
from torch import nn

from modeling.config import LoopSettings
from modeling.training.checkpoints import Checkpoints, Position
from modeling.training.journal import Journal
from modeling.training.phases import Phase
from modeling.training.stepper import Stepper


class Trainee(Protocol):
    @property
    def settings(self) -> LoopSettings: ...

    @property
    def layers(self) -> nn.Module: ...

    @property
    def pretrained(self) -> nn.Module:
        """Those of its layers that get the lower learning rate."""


class Validation(NamedTuple):
    name: str
    measure: Callable[[], float]  # from 0 to 1


class Loop:
    def __init__(
        self,
        model: Trainee,
        phases: Sequence[Phase],
        validation: Validation | None,
        journal: Journal,
        accelerator: Accelerator,
    ) -> None:
        self._model, self._settings, self._journal, self._accelerator = model, model.settings, journal, accelerator
        self._phases, self._validation = phases, validation
        self._checkpoints = Checkpoints(journal.checkpoint_path, model.layers, accelerator)

    def run(self) -> None:
        """Leaves the first process with the weights that did best on validation, or the last if there is none."""
        position = self._checkpoints.position()
        self._journal.earlier_seconds = position.seconds
        self._journal.keep_metrics(sum(phase.steps for phase in self._phases[: position.phase]) + position.step)
        for number, phase in list(enumerate(self._phases))[position.phase :]:
            if number > position.phase:
                position = Position(phase=number)
            self._run_phase(phase, position)
            self._accelerator.free_memory()
        if not self._validation:
            self._journal.note("There is nothing to validate on, so the last weights were kept.")
        elif self._accelerator.is_main_process:
            self._checkpoints.restore_best(position)
            self._journal.note(f"Kept the weights of step {position.best_step}, the best on validation.")

    def _run_phase(self, phase: Phase, position: Position) -> None:
        model, settings, journal = self._model, self._settings, self._journal
        stepper = Stepper(phase, model.layers, model.pretrained, settings, self._accelerator)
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
            validated = ""
            if due and self._validation and phase is self._phases[-1]:
                metric.validation_accuracy = self._validate(self._validation, position)
                validated = f", validation {self._validation.name} {metric.validation_accuracy:.1%}"
            journal.record(metric)
            if due:
                position.seconds = journal.seconds
                self._checkpoints.save(position, stepper.optimiser)
                journal.log(f"Step {position.step} of {phase.steps}: mean loss {fmean(losses):.4f}{validated}")
                losses = []

    def _validate(self, validation: Validation, position: Position) -> float:
        figure = validation.measure()
        position.validations_since_best += 1
        if figure > position.best_accuracy:
            position.best_step, position.best_accuracy, position.validations_since_best = position.step, figure, 0
        return figure
