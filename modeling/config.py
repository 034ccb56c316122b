"""The typed settings that models share. A model's defaults are its `cpu` preset. Imports no torch."""

from typing import ClassVar, Literal

from pydantic import BaseModel, Field

from modeling.data.dataset import Text

TINY_ENCODER = "tiny-random"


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

    seed: int = Field(0, ge=0, lt=2**32, description="Fixes initial weights, batches and tie-breaking.")

    def require_within_limits(self, text: Text) -> None:
        """Raises for a document that these settings cannot take."""

    def memory_advice(self) -> str:
        return "Use a smaller dataset, or a machine with more memory."


class MachineSettings(Section):
    heading = "Hardware"

    device: Literal["auto", "cpu"] = Field("auto", description="auto takes CUDA, else Apple's GPU, else the CPU.")
    precision: Literal["auto", "fp32", "bf16", "fp16"] = Field(
        "auto", description="Of training; auto takes bf16 where the hardware has it. Scoring is in fp32."
    )
    processes: int = Field(1, ge=1, le=16, description="Each takes a GPU, or a share of the CPU, and its own batches.")
    gradient_checkpointing: bool = Field(False, description="Recompute the transformer's layers, to save memory.")


class NeuralSettings(MachineSettings, Settings):
    heading = "Training"

    encoder: str = Field(min_length=1)
    frozen_layers: int = Field(ge=0)
    steps: int = Field(ge=1)
    batch_size: int = Field(ge=1)
    accumulation: int = Field(1, ge=1, description="Batches whose gradients are averaged in a step, in each process.")
    learning_rate: float = Field(gt=0)
    head_learning_rate: float = Field(1e-3, gt=0, description="For the layers that start from random weights.")
    validate_every: int = Field(ge=1)
    validation_questions: int = Field(2000, ge=1, description="The most questions used to pick the checkpoint.")
    patience: int = Field(8, ge=0, description="Stop after this many validations with no new best. 0 never stops.")

    @property
    def batches_per_step(self) -> int:
        return self.accumulation * self.processes

    def memory_advice(self) -> str:
        return f"Train anew with one or more of: {'; '.join(self._ways_to_save_memory())}."

    def _ways_to_save_memory(self) -> list[str]:
        ways = {
            "gradient_checkpointing on": not self.gradient_checkpointing,
            "a smaller batch_size, with more accumulation": self.batch_size > 1,
            "fewer processes": self.processes > 1,
            "more frozen_layers": True,
            "a smaller encoder": True,
        }
        return [way for way, applies in ways.items() if applies]


class PmiSettings(Settings):
    heading = "Model"

    discount: bool = Field(True, description="Trust pairs less when they were rarely seen.")
