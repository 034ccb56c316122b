"""The settings of RoBERTa, alone and with event knowledge. The defaults are the `cpu` preset. Imports no torch."""

from pathlib import Path

from pydantic import Field, field_validator

from modeling.config import NeuralSettings, Section


class RobertaSettings(NeuralSettings):
    heading = "Reading"

    encoder: str = Field("FacebookAI/roberta-base", min_length=1, description="An encoder, by hub name or folder.")
    steps: int = Field(300, ge=1, description="Optimiser steps.")
    batch_size: int = Field(8, ge=1, description="Questions in a batch.")
    learning_rate: float = Field(2e-5, gt=0, description="For the pretrained layers.")
    head_learning_rate: float = Field(2e-4, gt=0, description="For the layers that start from random weights.")
    frozen_layers: int = Field(8, ge=0, description="Lower encoder layers that stay as pretrained.")
    validate_every: int = Field(75, ge=1, description="Steps between validations; each also saves a checkpoint.")
    validation_questions: int = Field(400, ge=1, description="The most questions used to pick the checkpoint.")
    max_tokens: int = Field(64, ge=16, le=512, description="Longer chains lose their oldest tokens, never the option.")
    parser: str = Field(
        "", description="A spaCy pipeline, by name or folder, for events with no annotated subject or object."
    )


class RetrievalSettings(Section):
    heading = "Knowledge"

    knowledge: str = Field("", description="A knowledge base's folder. Without one, the training graphs are used.")
    with_training_graphs: bool = Field(False, description="Use the training graphs beside a chosen knowledge base.")
    triples_per_event: int = Field(3, ge=1, le=100, description="The most triples that an event gets from each base.")
    option_knowledge: bool = Field(False, description="Retrieve for the option too, not only for the chain.")
    random_triples: bool = Field(False, description="A control: each event gets as many triples, drawn at random.")
    scaled_attention: bool = Field(True, description="Divide by the root of the width. The paper does not.")
    interaction: bool = Field(True, description="Also score the product of chain and knowledge. The paper does not.")

    @field_validator("knowledge")
    @classmethod
    def _absolute(cls, folder: str) -> str:
        """A run may be evaluated from any working folder."""
        return folder and str(Path(folder).expanduser().absolute())

    @property
    def uses_training_graphs(self) -> bool:
        return self.with_training_graphs or not self.knowledge


class KnowledgeSettings(RetrievalSettings, RobertaSettings):
    def _ways_to_save_memory(self) -> list[str]:
        return [*super()._ways_to_save_memory(), "fewer triples_per_event"]
