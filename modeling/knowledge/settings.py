"""The settings of RoBERTa, alone and with event knowledge. The defaults are the `cpu` preset. Imports no torch."""

from pydantic import Field

from modeling.config import (
    AbsolutePath,
    NeuralSettings,
    ParsingSettings,
    Section,
    batch_field,
    frozen_field,
    rate_field,
    steps_field,
    validation_field,
    validation_size_field,
)


class RobertaSettings(ParsingSettings, NeuralSettings):
    heading = "Reading"

    encoder: str = Field("FacebookAI/roberta-base", min_length=1, description="An encoder, by hub name or folder.")
    steps: int = steps_field(300)
    batch_size: int = batch_field(8)
    learning_rate: float = rate_field(2e-5)
    head_learning_rate: float = Field(2e-4, gt=0, description="For the layers that start from random weights.")
    frozen_layers: int = frozen_field(8)
    validate_every: int = validation_field(75)
    validation_questions: int = validation_size_field(400)
    max_tokens: int = Field(64, ge=16, le=512, description="Longer chains lose their oldest tokens, never the option.")


class RetrievalSettings(Section):
    heading = "Knowledge"

    knowledge: AbsolutePath = Field(
        "", description="A knowledge base's folder. Without one, the training graphs are used."
    )
    with_training_graphs: bool = Field(False, description="Use the training graphs beside a chosen knowledge base.")
    triples_per_event: int = Field(3, ge=1, le=100, description="The most triples that an event gets from each base.")
    option_knowledge: bool = Field(False, description="Retrieve for the option too, not only for the chain.")
    random_triples: bool = Field(False, description="A control: each event gets as many triples, drawn at random.")
    scaled_attention: bool = Field(True, description="Divide by the root of the width. The paper does not.")
    interaction: bool = Field(True, description="Also score the product of chain and knowledge. The paper does not.")

    @property
    def uses_training_graphs(self) -> bool:
        return self.with_training_graphs or not self.knowledge


class KnowledgeSettings(RetrievalSettings, RobertaSettings):
    def _ways_to_save_memory(self) -> list[str]:
        return [*super()._ways_to_save_memory(), "fewer triples_per_event"]
