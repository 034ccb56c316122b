"""The typed settings that models share. A model's defaults are its `cpu` preset. Imports no torch."""

from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, Field

from annotation.errors import InputError
from modeling.data.dataset import Text

TINY_ENCODER = "tiny-random"
# A run may be evaluated from any working folder.
AbsolutePath = Annotated[str, AfterValidator(lambda path: path and str(Path(path).expanduser().absolute()))]
# The settings that name a knowledge base, and a file of ATOMIC's triples.
PATH_SETTINGS = ("knowledge", "atomic")


class Section(BaseModel, extra="forbid", frozen=True, allow_inf_nan=False):
    """Settings that a form shows together."""

    heading: ClassVar[str] = "Model"

    @classmethod
    def heading_of(cls, name: str) -> str:
        """That of the class which first declared the setting."""
        sections = (base for base in reversed(cls.__mro__) if issubclass(base, Section))
        return next(section.heading for section in sections if name in section.model_fields)


class Settings(Section):
    heading = "Training"
    reads_documents: ClassVar[bool] = False

    seed: int = Field(0, ge=0, lt=2**32, description="Fixes initial weights, batches and tie-breaking.")

    @property
    def caveat(self) -> str:
        """A few words that must stand beside the model's name wherever its result does."""
        return ""

    def require_within_limits(self, text: Text) -> None:
        """Raises for a document that these settings cannot take."""
        if self.reads_documents and text.given_events:
            raise InputError("This model reads documents, and MCNC has none. Choose one that reads only the events.")

    def require_available(self) -> None:
        """Raises if these settings need a service that nobody has set up."""

    def memory_advice(self) -> str:
        return "Use a smaller dataset, or a machine with more memory."


class ParsingSettings(Section):
    heading = "Reading"

    parser: str = Field(
        "", description="A spaCy pipeline, by name or folder, for events with no annotated subject or object."
    )


class DeviceSettings(Section):
    heading = "Hardware"

    device: Literal["auto", "cpu"] = Field("auto", description="auto takes CUDA, else Apple's GPU, else the CPU.")


class MachineSettings(DeviceSettings):
    precision: Literal["auto", "fp32", "bf16", "fp16"] = Field(
        "auto", description="Of training; auto takes bf16 where the hardware has it. Scoring is in fp32."
    )
    processes: int = Field(1, ge=1, le=16, description="Each takes a GPU, or a share of the CPU, and its own batches.")


class RecomputingSettings(Section):
    heading = "Hardware"

    gradient_checkpointing: bool = Field(False, description="Recompute the transformer's layers, to save memory.")


class LoopSettings(MachineSettings, Settings):
    """Of every model that learns by gradient descent."""

    heading = "Training"

    steps: int = Field(ge=1)
    batch_size: int = Field(ge=1)
    accumulation: int = Field(1, ge=1, description="Batches whose gradients are averaged in a step, in each process.")
    learning_rate: float = Field(gt=0)
    validate_every: int = Field(ge=1)
    validation_questions: int = Field(2000, ge=1, description="The most questions used to pick the checkpoint.")
    patience: int = Field(8, ge=0, description="Stop after this many validations with no new best. 0 never stops.")

    @property
    def batches_per_step(self) -> int:
        return self.accumulation * self.processes

    @property
    def peak_rates(self) -> tuple[float, float]:
        """Of the pretrained layers, and of the others."""
        return self.learning_rate, self.learning_rate

    def memory_advice(self) -> str:
        return f"Train anew with one or more of: {'; '.join(self._ways_to_save_memory())}."

    def _ways_to_save_memory(self) -> list[str]:
        ways = {
            "a smaller batch_size, with more accumulation": self.batch_size > 1,
            "fewer processes": self.processes > 1,
        }
        return [way for way, applies in ways.items() if applies]


class NeuralSettings(RecomputingSettings, LoopSettings):
    """Of a model on a pretrained transformer."""

    heading = "Training"

    encoder: str = Field(min_length=1)
    frozen_layers: int = Field(ge=0)
    head_learning_rate: float = Field(1e-3, gt=0, description="For the layers that start from random weights.")

    @property
    def peak_rates(self) -> tuple[float, float]:
        return self.learning_rate, self.head_learning_rate

    def _ways_to_save_memory(self) -> list[str]:
        recompute = [] if self.gradient_checkpointing else ["gradient_checkpointing on"]
        return [*recompute, *super()._ways_to_save_memory(), "more frozen_layers", "a smaller encoder"]


def steps_field(default: int) -> Any:
    return Field(default, ge=1, description="Optimiser steps.")


def batch_field(default: int) -> Any:
    return Field(default, ge=1, description="Questions in a batch.")


def rate_field(default: float) -> Any:
    return Field(default, gt=0, description="For the pretrained layers.")


def frozen_field(default: int) -> Any:
    return Field(default, ge=0, description="Lower layers that stay as pretrained, with the embeddings.")


def validation_field(default: int) -> Any:
    return Field(default, ge=1, description="Steps between validations; each also saves a checkpoint.")


def validation_size_field(default: int) -> Any:
    return Field(default, ge=1, description="The most questions used to pick the checkpoint.")
