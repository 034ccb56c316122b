"""Obtains the LongT5 that DocScript reads with."""

from collections.abc import Iterable
from typing import Any

import transformers

from annotation.errors import InputError
from modeling.config import TINY_ENCODER
from modeling.pretrained import Backbone, download_backbone, tiny_backbone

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


def load_long_t5(name: str, training_texts: Iterable[str]) -> Backbone:
    if name == TINY_ENCODER:
        config = transformers.LongT5Config(
            d_model=32, d_kv=16, d_ff=64, num_layers=1, num_heads=2, local_radius=15, dropout_rate=0.0
        )
        return tiny_backbone(config, training_texts)
    backbone = download_backbone(name, alternative="google/flan-t5-base")
    kind = backbone.transformer.config.model_type
    if kind == "t5":
        backbone.transformer = with_local_attention(backbone.transformer)
        backbone.notes.append(f"The encoder is a LongT5 with local attention, started from the weights of {name}.")
    elif kind != "longt5":
        raise InputError(f"DocScript needs a LongT5 or a T5, and {name!r} is a {kind} model.")
    return backbone


def with_local_attention(t5: Any) -> Any:
    """A LongT5 with the T5's weights. The two agree on any input within the local radius."""
    shared = {name: getattr(t5.config, name) for name in _SHARED_WITH_T5}
    long_t5 = transformers.LongT5Model(transformers.LongT5Config(encoder_attention_type="local", **shared))
    long_t5.load_state_dict(
        {
            name.replace(".SelfAttention.", ".LocalSelfAttention.") if name.startswith("encoder.") else name: weight
            for name, weight in t5.state_dict().items()
        }
    )
    return long_t5.train(t5.training)
