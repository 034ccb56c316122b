"""Obtains the transformer that DocScript reads with: a LongT5, a T5 or an encoder-only model."""

from collections.abc import Iterable
from typing import Any

import transformers
from torch import nn

from annotation.errors import InputError
from modeling.config import TINY_ENCODER
from modeling.docscript.instructions import WORDING
from modeling.docscript.marking import MARKER_SYMBOLS
from modeling.docscript.settings import DocScriptSettings
from modeling.pretrained import Backbone, download_backbone, freeze_lower_layers, is_encoder_only, tiny_backbone

_SHARED_WITH_T5 = (
    "vocab_size",
    "d_model",
    "d_kv",
    "d_ff",
    "num_layers",
    "num_decoder_layers",
    "num_heads",
    "relative_attention_num_buckets",
    "relative_attention_max_distance",
    "dropout_rate",
    "layer_norm_epsilon",
    "feed_forward_proj",
)


def load_backbone(settings: DocScriptSettings, training_texts: Iterable[str]) -> Backbone:
    """With every layer frozen that these settings never train."""
    backbone = tiny_long_t5(training_texts) if settings.encoder == TINY_ENCODER else _pretrained(settings)
    transformer = backbone.transformer
    if not (settings.fine_tune or settings.instruction_steps):
        transformer.requires_grad_(False)
    elif not transformer.config.is_encoder_decoder:
        freeze_lower_layers(transformer, settings.frozen_layers)
    elif settings.frozen_layers:
        transformer.lm_head.requires_grad_(False)
        for stack in (transformer.encoder, transformer.decoder):
            freeze_lower_layers(stack, settings.frozen_layers)
    return backbone


def tiny_long_t5(training_texts: Iterable[str]) -> Backbone:
    config = transformers.LongT5Config(
        d_model=32, d_kv=16, d_ff=64, num_layers=1, num_heads=2, local_radius=15, dropout_rate=0.0
    )
    return tiny_backbone(config, [*MARKER_SYMBOLS, *WORDING, *training_texts])


def document_reader(name: str, local_radius: int) -> Backbone:
    backbone = download_backbone(name, alternative="google/flan-t5-base")
    config = backbone.transformer.config
    if config.model_type == "t5" and local_radius:
        backbone.transformer = with_local_attention(backbone.transformer, local_radius)
        backbone.notes.append(f"The encoder is a LongT5 with local attention, started from the weights of {name}.")
    elif config.model_type not in ("t5", "longt5") and not is_encoder_only(config):
        raise InputError(
            f"This needs a LongT5, a T5 or an encoder-only model, and {name!r} is a {config.model_type} model."
        )
    return backbone


def _pretrained(settings: DocScriptSettings) -> Backbone:
    name = settings.encoder
    backbone = document_reader(name, settings.local_radius)
    if not backbone.transformer.config.is_encoder_decoder:
        if settings.instruction_steps:
            raise InputError(
                f"Instruction tuning needs a decoder, and {name!r} has none. Set `instruction_steps` to 0."
            )
        if settings.uses_graph:
            backbone.notes.append(f"{name} has no decoder, so the graph's nodes start from the encoder's states.")
    return backbone


def with_local_attention(t5: Any, radius: int) -> Any:
    """A LongT5 with the T5's weights. The two agree on any input within the radius."""
    config = transformers.LongT5Config(
        encoder_attention_type="local", local_radius=radius, **{n: getattr(t5.config, n) for n in _SHARED_WITH_T5}
    )
    config.scale_decoder_outputs = t5.config.scale_decoder_outputs
    long_t5 = transformers.LongT5ForConditionalGeneration(config)
    if t5.lm_head.weight is not t5.shared.weight:
        # A new LongT5 is tied whatever its config says, and the word head would overwrite the embeddings.
        long_t5.lm_head.weight = nn.Parameter(t5.lm_head.weight.detach().clone())
    long_t5.load_state_dict(
        {
            name.replace(".SelfAttention.", ".LocalSelfAttention.") if name.startswith("encoder.") else name: weight
            for name, weight in t5.state_dict().items()
        }
    )
    return long_t5.train(t5.training)
