"""Each model's typed settings. The defaults are the `cpu` preset. Imports no torch."""

from typing import Literal

from pydantic import BaseModel, Field

TINY_ENCODER = "tiny-random"


class Settings(BaseModel, extra="forbid", frozen=True, allow_inf_nan=False):
    seed: int = Field(0, ge=0, lt=2**32, description="Fixes initial weights, batches and tie-breaking.")


class PmiSettings(Settings):
    discount: bool = Field(True, description="Trust pairs less when they were rarely seen.")


class NeuralSettings(Settings):
    encoder: str = Field(min_length=1)
    steps: int = Field(ge=1, description="Optimiser steps.")
    batch_size: int = Field(ge=1)
    learning_rate: float = Field(gt=0)
    head_learning_rate: float = Field(1e-3, gt=0, description="For the layers that start from random weights.")
    frozen_layers: int = Field(ge=0, description="Lower encoder layers that stay as pretrained, with the embeddings.")
    validate_every: int = Field(ge=1, description="Steps between validations; each also saves a checkpoint.")
    validation_questions: int = Field(2000, ge=1, description="The most questions used to pick the checkpoint.")


class DocScriptSettings(NeuralSettings):
    encoder: str = Field("google/flan-t5-small", min_length=1, description="A LongT5 or T5, by hub name or folder.")
    steps: int = Field(600, ge=1, description="Optimiser steps; each takes one document.")
    batch_size: int = Field(256, ge=1, description="The most questions of one document in a step.")
    learning_rate: float = Field(1e-4, gt=0, description="For the pretrained layers.")
    frozen_layers: int = Field(4, ge=0, description="Lower encoder layers that stay as pretrained.")
    validate_every: int = Field(40, ge=1, description="Steps between validations; each also saves a checkpoint.")
    window_tokens: int = Field(4096, ge=16, description="Longer documents are encoded in windows of this length.")
    max_events: int = Field(1000, ge=2, description="Documents with more events are refused: memory is quadratic.")
    event_size: int = Field(64, ge=4, description="Width of an event's vector in the pair matrix.")
    channels: int = Field(32, ge=4, multiple_of=4, description="Width of a cell of the pair matrix.")
    dropout: float = Field(0.2, ge=0, lt=1, description="On event vectors.")
    read_trigger: bool = Field(True, description="Add the event's own tokens to its marker's state.")
    head: Literal["cell", "order"] = Field(
        "order", description="Score an option from its own cell, or from the predicted order of all options."
    )
    order_weight: float = Field(1.0, ge=0, description="Weight of the loss on the gold order of all event pairs.")
    script_weight: float = Field(0.8, gt=0, le=1, description="The paper's lambda; transport gets the rest.")
    transport_edges: int = Field(256, ge=2, description="Gold links sampled for the transport loss in a step.")
    transport_pairs: int = Field(1024, ge=2, description="Cells sampled for the transport loss in a step.")


class FusionSettings(NeuralSettings):
    encoder: str = Field("FacebookAI/roberta-base", min_length=1, description="An encoder, by hub name or folder.")
    steps: int = Field(300, ge=1, description="Optimiser steps.")
    batch_size: int = Field(8, ge=1, description="Questions in a step.")
    learning_rate: float = Field(2e-5, gt=0, description="For the pretrained layers.")
    head_learning_rate: float = Field(2e-4, gt=0, description="For the layers that start from random weights.")
    frozen_layers: int = Field(8, ge=0, description="Lower encoder layers that stay as pretrained.")
    validate_every: int = Field(75, ge=1, description="Steps between validations; each also saves a checkpoint.")
    validation_questions: int = Field(400, ge=1, description="The most questions used to pick the checkpoint.")
    max_tokens: int = Field(64, ge=16, le=512, description="Longer chains lose their oldest tokens.")
    triples_per_event: int = Field(3, ge=1, description="The most triples that one event brings.")
