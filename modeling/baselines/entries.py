"""The baselines' part of the catalog, with their presets. Imports no torch."""

from collections.abc import Mapping
from typing import Any

from modeling.baselines import settings
from modeling.config import TINY_ENCODER, Settings
from modeling.entry import SMOKE, Entry, Family, Preset

Presets = dict[Preset, Mapping[str, Any]]

_SMALL_SMOKE = {"steps": 30, "validate_every": 10, "vector_size": 16, "hidden_size": 32, "word_dropout": 0}
_SMALL_PAPER = {
    "steps": 10_000,
    "batch_size": 1000,
    "learning_rate": 5e-4,
    "validate_every": 250,
    "validation_questions": 10_000,
    "vector_size": 128,
    "hidden_size": 128,
}
_SMALL: Presets = {Preset.SMOKE: _SMALL_SMOKE, Preset.PAPER: _SMALL_PAPER}
_FINE_TUNING = {
    "steps": 5000,
    "batch_size": 32,
    "learning_rate": 2e-5,
    "frozen_layers": 0,
    "validate_every": 250,
    "validation_questions": 2000,
}
_LLM: Presets = {
    Preset.SMOKE: {"language_model": TINY_ENCODER, "document_words": 40},
    Preset.PAPER: {"language_model": "google/flan-t5-xxl", "document_words": 6000},
}

BASELINES = (
    Entry("random", "Random", Family.GUESSING, "Picks any option.", Settings, "modeling.baselines.guessing:Chance", {}),
    Entry(
        "majority",
        "Majority",
        Family.GUESSING,
        "Always picks the place where the answer stood most often in training.",
        Settings,
        "modeling.baselines.guessing:Majority",
        {},
    ),
    Entry(
        "pmi",
        "PMI",
        Family.PAIRS,
        "Counts which event words share a training chain.",
        settings.PmiSettings,
        "modeling.baselines.counting:Pmi",
        {},
    ),
    Entry(
        "bigram",
        "Bigram",
        Family.PAIRS,
        "Counts which event words follow which in training chains.",
        settings.BigramSettings,
        "modeling.baselines.counting:Bigram",
        {},
    ),
    Entry(
        "word2vec",
        "Word2vec",
        Family.PAIRS,
        "Compares the option's word vectors with those of the chain.",
        settings.Word2vecSettings,
        "modeling.baselines.word2vec:Word2vec",
        {Preset.PAPER: {"vector_size": 300}},
    ),
    Entry(
        "event-comp",
        "Event-Comp",
        Family.PAIRS,
        "Composes each event from its parts, and scores how well two events go together.",
        settings.SmallSettings,
        "modeling.baselines.event_comp:EventComp",
        _SMALL,
    ),
    Entry(
        "pair-lstm",
        "PairLSTM",
        Family.PAIRS,
        "Reads the chain and then the option with an LSTM, and weighs the pairs by attention.",
        settings.MarginSettings,
        "modeling.baselines.pair_lstm:PairLstm",
        _SMALL,
    ),
    Entry(
        "sam-net",
        "SAM-Net",
        Family.PAIRS,
        "Lets the option attend to the chain's events, and to segments of it.",
        settings.MarginSettings,
        "modeling.baselines.sam_net:SamNet",
        _SMALL,
    ),
    Entry(
        "sgnn",
        "SGNN",
        Family.GRAPHS,
        "Passes messages between the question's events, on a graph of training bigrams.",
        settings.SgnnSettings,
        "modeling.baselines.sgnn:Sgnn",
        _SMALL,
    ),
    Entry(
        "sgnn-int-senti",
        "SGNN with intent and sentiment",
        Family.GRAPHS,
        "SGNN on event vectors that were pretrained on ATOMIC's intents and reactions.",
        settings.IntSentiSettings,
        "modeling.baselines.int_senti:SgnnIntSenti",
        {
            Preset.SMOKE: {**_SMALL_SMOKE, "pretraining_steps": 5},
            Preset.PAPER: {**_SMALL_PAPER, "pretraining_steps": 5000, "tensor_rank": 10},
        },
    ),
    Entry(
        "heter-event",
        "HeterEvent",
        Family.GRAPHS,
        "Attends over a graph of the question's events and their words, started from BERT.",
        settings.HeterEventSettings,
        "modeling.baselines.heter_event:HeterEvent",
        {Preset.SMOKE: {**SMOKE, "hidden_size": 32}, Preset.PAPER: {**_FINE_TUNING, "hidden_size": 512}},
    ),
    Entry(
        "bert",
        "BERT",
        Family.DOCUMENTS,
        "Reads the 512 tokens around the question's events, and scores the options' markers.",
        settings.BertSettings,
        "modeling.baselines.marked:Bert",
        {
            Preset.SMOKE: SMOKE,
            Preset.PAPER: {**_FINE_TUNING, "encoder": "google-bert/bert-base-uncased", "batch_size": 16},
        },
    ),
    Entry(
        "longt5",
        "LongT5",
        Family.DOCUMENTS,
        "Reads the whole marked document, and scores the options' markers.",
        settings.LongT5Settings,
        "modeling.baselines.marked:LongT5",
        {
            Preset.SMOKE: SMOKE,
            Preset.PAPER: {
                **_FINE_TUNING,
                "encoder": "google/long-t5-tglobal-base",
                "max_tokens": 16_384,
                "batch_size": 1,
                "accumulation": 8,
                "learning_rate": 1e-4,
                "gradient_checkpointing": True,
            },
        },
    ),
    Entry(
        "bart",
        "BART",
        Family.CHAINS,
        "Learns to fill in masked events, and scores an option by how likely it is to write it.",
        settings.BartSettings,
        "modeling.baselines.bart:Bart",
        {
            Preset.SMOKE: {**SMOKE, "infilling_steps": 3},
            Preset.PAPER: {**_FINE_TUNING, "learning_rate": 1e-5, "infilling_steps": 5000},
        },
    ),
    Entry(
        "llm-zero-shot",
        "LLM, zero-shot",
        Family.PROMPTED,
        "Asks a language model for the next event, with no training.",
        settings.LlmSettings,
        "modeling.baselines.llm.model:ZeroShot",
        _LLM,
    ),
    Entry(
        "llm-cot",
        "LLM, chain of thought",
        Family.PROMPTED,
        "First asks how each option relates to the last event, and then for the next.",
        settings.LlmSettings,
        "modeling.baselines.llm.model:ChainOfThought",
        _LLM,
    ),
)
