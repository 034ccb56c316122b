"""DocScript's settings: a switch for each part. The defaults are the `cpu` preset. Imports no torch."""

from typing import Literal

from pydantic import Field

from annotation.errors import InputError
from modeling.config import NeuralSettings, Section, frozen_field, rate_field, validation_field
from modeling.data.dataset import Text


class ReadingSettings(Section):
    heading = "Reading"

    marking: Literal["shared", "question"] = Field(
        "shared", description="One pass for all of a document's questions, or the paper's pass for each question."
    )
    fine_tune: bool = Field(True, description="Train the transformer on questions. Off is much faster.")
    instruction_steps: int = Field(0, ge=0, description="Steps on the three instruction tasks, before the questions.")
    local_radius: int = Field(
        0, ge=0, le=4096, description="Makes a T5 a LongT5 whose tokens attend this far. 0 leaves it a T5."
    )
    window_tokens: int = Field(1024, ge=16, description="Longer documents are encoded in windows of this length.")
    max_events: int = Field(1000, ge=2, description="Documents with more events are refused: memory is quadratic.")
    read_trigger: bool = Field(True, description="Add the event's own tokens to its marker's state.")


class PairSettings(Section):
    heading = "Pair matrix"

    event_size: int = Field(64, ge=4, le=1024, description="Width of an event's vector.")
    channels: int = Field(16, ge=4, le=512, multiple_of=4, description="Width of a cell.")
    dropout: float = Field(0.7, ge=0, lt=1, description="On the transformer's event vectors.")
    product_feature: bool = Field(True, description="The element-wise product of two events.")
    cosine_feature: bool = Field(True, description="The cosine of two events.")
    bilinear_features: int = Field(16, ge=0, le=512, description="Bilinear forms of two events. The paper has one.")
    unet: bool = Field(True, description="Let cells inform each other through the U-Net.")
    time_line: bool = Field(True, description="Give each event a start and an end, and compare those.")
    text_distance: bool = Field(True, description="Learn what the distance of two events in the text suggests.")


class LossSettings(Section):
    heading = "Scoring and losses"

    head: Literal["cell", "order"] = Field(
        "order", description="Score an option from its own cell, or from the predicted order of all options."
    )
    order_weight: float = Field(1.0, ge=0, description="Weight of the loss on the gold order of all event pairs.")
    script_weight: float = Field(
        1.0, gt=0, le=1, description="The paper's lambda. Transport gets the rest, so 1 turns the graph side off."
    )
    graph: Literal["predicted", "gold"] = Field(
        "predicted", description="Transport to a link extractor's noisy graph, or to the gold one."
    )
    extractor_steps: int = Field(300, ge=1, description="Steps of each link extractor.")
    hypergraph: bool = Field(True, description="Let links attend to each other on the dual hypergraph.")
    transport_edges: int = Field(256, ge=2, description="Links sampled for the transport loss in a batch.")
    transport_pairs: int = Field(1024, ge=2, description="Cells sampled for the transport loss in a batch.")


class DocScriptSettings(LossSettings, PairSettings, ReadingSettings, NeuralSettings):
    reads_documents = True

    encoder: str = Field(
        "google/flan-t5-base", min_length=1, description="A LongT5, T5 or encoder-only model, by hub name or folder."
    )
    frozen_layers: int = frozen_field(10)
    steps: int = Field(
        0, ge=0, description="Optimiser steps on questions. 0 takes 15 passes, but no less than 300 or more than 3,000."
    )
    batch_size: int = Field(256, ge=1, description="The most questions that share a pass over their document.")
    learning_rate: float = rate_field(1e-4)
    validate_every: int = validation_field(50)

    @property
    def uses_graph(self) -> bool:
        return self.script_weight < 1

    def require_within_limits(self, text: Text) -> None:
        super().require_within_limits(text)
        if len(text.events) > self.max_events:
            raise InputError(
                f"{text.id} has {len(text.events):,} events, and `max_events` is {self.max_events:,}. "
                "Split the document, or raise the setting if there is memory for a matrix of all its event pairs."
            )

    def _ways_to_save_memory(self) -> list[str]:
        # Questions share one matrix, so the batch size hardly matters.
        shared = [way for way in super()._ways_to_save_memory() if "batch_size" not in way]
        return [*shared, "smaller window_tokens", "fewer channels"]
