"""The baselines' settings. The defaults are the `cpu` preset. Imports no torch."""

from typing import Literal

from pydantic import Field

from modeling.baselines.llm.address import endpoint_address
from modeling.config import (
    AbsolutePath,
    DeviceSettings,
    LoopSettings,
    NeuralSettings,
    ParsingSettings,
    Section,
    Settings,
    batch_field,
    frozen_field,
    rate_field,
    steps_field,
    validation_field,
    validation_size_field,
)


class PmiSettings(Settings):
    heading = "Model"

    discount: bool = Field(True, description="Trust pairs less when they were rarely seen.")


class BigramSettings(Settings):
    heading = "Model"

    skips: int = Field(2, ge=0, le=100, description="The most events that may lie between the two of a pair.")
    smoothing: float = Field(0.1, gt=0, description="Added to the count of every pair.")


class VectorSettings(Section):
    heading = "Word vectors"

    vector_size: int = Field(64, ge=4, le=1024, multiple_of=4, description="Width of a word's vector.")
    vector_window: int = Field(10, ge=1, le=100, description="How far apart two words of a chain still count.")
    vector_epochs: int = Field(10, ge=1, le=1000, description="Skip-gram passes over the training chains.")


class Word2vecSettings(VectorSettings, ParsingSettings, Settings):
    pass


class SmallSettings(VectorSettings, ParsingSettings, LoopSettings):
    """Of a network on word vectors."""

    steps: int = steps_field(600)
    batch_size: int = batch_field(64)
    learning_rate: float = Field(2e-3, gt=0, description="For all layers.")
    validate_every: int = validation_field(50)
    precision: Literal["auto", "fp32", "bf16", "fp16"] = Field("fp32", description="Of training. Scoring is in fp32.")
    hidden_size: int = Field(64, ge=4, le=1024, multiple_of=4, description="Width of an event's vector.")
    word_dropout: float = Field(
        0.1, ge=0, lt=1, description="The share of words read as unknown in training, so that unknown ones are learnt."
    )


class MarginSettings(SmallSettings):
    margin: float = Field(0.05, gt=0, description="By how much the answer should outscore each other option.")


class SgnnSettings(MarginSettings):
    graph_steps: int = Field(2, ge=0, le=10, description="Gated steps over the graph of the question's events.")


class IntSentiSettings(SgnnSettings):
    heading = "Pretraining"

    atomic: AbsolutePath = Field("", description="A file of ATOMIC's triples, or a folder of such files.")
    pretraining_steps: int = Field(200, ge=1, description="Steps on the event, intent and sentiment objectives.")
    tensor_rank: int = Field(4, ge=1, le=100, description="Rank of each slice of the tensors.")

    @property
    def caveat(self) -> str:
        return "" if self.atomic else "no ATOMIC: event objective only"


class HeterEventSettings(ParsingSettings, NeuralSettings):
    heading = "Model"

    encoder: str = Field(
        "google-bert/bert-base-uncased", min_length=1, description="An encoder, by hub name or folder."
    )
    steps: int = steps_field(300)
    batch_size: int = batch_field(16)
    learning_rate: float = rate_field(2e-5)
    frozen_layers: int = frozen_field(10)
    validate_every: int = validation_field(50)
    hidden_size: int = Field(128, ge=4, le=1024, multiple_of=4, description="Width of a node.")
    graph_layers: int = Field(2, ge=1, le=10, description="Rounds of attention over the graph.")


class BertSettings(NeuralSettings):
    heading = "Reading"
    reads_documents = True

    encoder: str = Field(
        "sentence-transformers/all-MiniLM-L6-v2", min_length=1, description="An encoder, by hub name or folder."
    )
    steps: int = steps_field(500)
    batch_size: int = batch_field(4)
    learning_rate: float = rate_field(1e-4)
    frozen_layers: int = frozen_field(0)
    validate_every: int = validation_field(125)
    validation_questions: int = validation_size_field(200)
    max_tokens: int = Field(
        512, ge=32, le=65_536, description="A longer document keeps the tokens nearest to the question's events."
    )

    def _ways_to_save_memory(self) -> list[str]:
        return [*super()._ways_to_save_memory(), "fewer max_tokens"]


class LongT5Settings(BertSettings):
    encoder: str = Field("google/flan-t5-small", min_length=1, description="A LongT5 or T5, by hub name or folder.")
    steps: int = steps_field(200)
    learning_rate: float = rate_field(3e-4)
    validate_every: int = validation_field(100)
    max_tokens: int = Field(4096, ge=32, le=65_536, description=BertSettings.model_fields["max_tokens"].description)
    local_radius: int = Field(127, ge=1, le=4096, description="Makes a T5 a LongT5 whose tokens attend this far.")


class BartSettings(ParsingSettings, NeuralSettings):
    heading = "Model"

    encoder: str = Field("facebook/bart-base", min_length=1, description="A BART, by hub name or folder.")
    steps: int = steps_field(300)
    batch_size: int = batch_field(8)
    learning_rate: float = rate_field(3e-5)
    frozen_layers: int = frozen_field(3)
    validate_every: int = validation_field(75)
    validation_questions: int = validation_size_field(400)
    infilling_steps: int = Field(100, ge=0, description="Steps on filling in masked events, before the questions.")
    complement_weight: float = Field(0.5, ge=0, description="Weight of the loss that evens out the wrong options.")


class LlmSettings(DeviceSettings, Settings):
    heading = "Model"

    backend: Literal["local", "endpoint"] = Field(
        "local", description="endpoint sends the documents' text to the service that DOCSEP_LLM_URL names."
    )
    language_model: str = Field(
        "google/flan-t5-small", min_length=1, description="A hub name or a folder; or the model's name at the endpoint."
    )
    document_words: int = Field(
        250, ge=20, description="A longer document keeps the words nearest to the question's events."
    )
    parallel_requests: int = Field(4, ge=1, le=64, description="Requests to the endpoint at one time.")

    @property
    def caveat(self) -> str:
        return self.language_model

    def require_available(self) -> None:
        if self.backend == "endpoint":
            endpoint_address()

    def memory_advice(self) -> str:
        return "Choose a smaller language_model, or fewer document_words."
