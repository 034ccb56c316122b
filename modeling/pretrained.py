"""Pretrained transformers from the hub or a folder, and tiny random ones for smoke runs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from torch import Tensor, nn

from annotation.errors import InputError
from modeling.config import TINY_ENCODER
from modeling.training.journal import Journal

_DESCRIPTION_FOLDER = "backbone"
_TINY_VOCABULARY = 4000
_SAFE_WEIGHTS = (".safetensors", ".safetensors.index.json")

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


@dataclass
class Backbone:
    transformer: Any
    tokenizer: Any
    notes: list[str] = field(default_factory=list)

    def tokens(self, words: str) -> list[int]:
        return self.tokenizer(words, add_special_tokens=False)["input_ids"]

    def save_description(self, folder: Path) -> None:
        """Everything but the weights, which are saved with the rest of the network."""
        self.transformer.config.save_pretrained(folder / _DESCRIPTION_FOLDER)
        self.tokenizer.save_pretrained(folder / _DESCRIPTION_FOLDER)

    def get_ready(self, checkpoints_gradients: bool, journal: Journal) -> None:
        for note in self.notes:
            journal.note(note)
        if checkpoints_gradients:
            self.checkpoint_gradients()

    def checkpoint_gradients(self) -> None:
        self.transformer.activation_checkpointing_enable({"use_reentrant": False})
        # That call asks for the inputs' gradients, which would send the backward pass through frozen layers.
        self.transformer.disable_input_require_grads()


def is_encoder_only(config: Any) -> bool:
    return not config.is_encoder_decoder and type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING


def _model_class(config: Any) -> Any:
    """A model that can write comes with its word head."""
    if config.is_encoder_decoder:
        return transformers.AutoModelForSeq2SeqLM
    writes = type(config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING and not is_encoder_only(config)
    return transformers.AutoModelForCausalLM if writes else transformers.AutoModel


def rebuild_backbone(folder: Path) -> Backbone:
    description = folder / _DESCRIPTION_FOLDER
    if not description.is_dir():
        raise InputError(f"{description} is missing.")
    config = transformers.AutoConfig.from_pretrained(description, trust_remote_code=False)
    transformer = _model_class(config).from_config(config, trust_remote_code=False, dtype=torch.float32)
    return Backbone(transformer, _load_tokenizer(description))


def download_backbone(name: str, alternative: str, setting: str = "encoder") -> Backbone:
    try:
        config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
        # A config may name its weights' file, which overrides `use_safetensors`.
        if (named := getattr(config, "transformers_weights", None)) and not named.endswith(_SAFE_WEIGHTS):
            raise ValueError("Its config names pickled weights.")
        transformer = _model_class(config).from_pretrained(
            name, trust_remote_code=False, use_safetensors=True, dtype=torch.float32
        )
        return Backbone(transformer, _load_tokenizer(name))
    except MemoryError:
        raise
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise InputError(
            f"The model {name!r} could not be downloaded or loaded. Check its name, the network and that "
            f"it has safetensors weights, or set `{setting}` to a local folder or another model, "
            f"such as {alternative}. The cause: {reason}"
        ) from error


def _load_tokenizer(source: str | Path) -> Any:
    # A document that happens to contain "</s>" is still just text.
    return transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False, split_special_tokens=True)


def tiny_backbone(config: Any, texts: Iterable[str], **more_special: str) -> Backbone:
    """Random weights and a vocabulary of the training words: nothing is downloaded."""
    splitter = pre_tokenizers.Whitespace()
    counts = Counter(word for text in texts for word, _ in splitter.pre_tokenize_str(text.lower()))
    special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>", "bos_token": "<s>", **more_special}
    words = [*special.values(), *(word for word, _ in counts.most_common(_TINY_VOCABULARY))]
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, unk_token="<unk>"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), splitter
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[(token, words.index(token)) for token in ("<s>", "</s>")]
    )
    config.vocab_size, config.pad_token_id = len(words), 0
    return Backbone(
        _model_class(config).from_config(config),
        transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, split_special_tokens=True, **special),
        ["The encoder is tiny and untrained. This checks the pipeline; its accuracy means little."],
    )


def tiny_encoder(max_tokens: int, texts: Iterable[str]) -> Backbone:
    config = transformers.RobertaConfig(
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=max_tokens + 2,
        initializer_range=0.2,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )
    return tiny_backbone(config, texts)


def load_encoder(name: str, frozen_layers: int, max_tokens: int, texts: Iterable[str]) -> Backbone:
    """A model such as BERT, whose input is framed by two tokens. `texts` give the tiny one its vocabulary."""
    if name == TINY_ENCODER:
        backbone = tiny_encoder(max_tokens, texts)
    else:
        backbone = download_backbone(name, alternative="FacebookAI/roberta-base")
    tokenizer = backbone.tokenizer
    if (
        backbone.transformer.config.is_encoder_decoder
        or not tokenizer.pad_token
        or len(tokenizer("")["input_ids"]) != 2
    ):
        raise InputError(f"This model needs an encoder such as RoBERTa or BERT, and {name!r} is not one.")
    freeze_lower_layers(backbone.transformer, frozen_layers)
    return backbone


def padded(rows: Sequence[Sequence[int]], filler: int, device: torch.device) -> tuple[Tensor, Tensor]:
    """The rows as one tensor, and a mask that is 1 where it holds their own values."""
    width = max(map(len, rows))
    values = torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device)
    return values, (torch.arange(width) < torch.tensor([len(row) for row in rows])[:, None]).long().to(device)


def blocks_of(stack: nn.Module) -> nn.ModuleList:
    return next(module for module in stack.modules() if isinstance(module, nn.ModuleList))


def freeze_lower_layers(stack: Any, layers: int) -> None:
    """Freezes the embeddings and the first `layers` blocks of an encoder or a decoder."""
    if layers:
        for module in (getattr(stack, "embeddings", stack.get_input_embeddings()), *blocks_of(stack)[:layers]):
            module.requires_grad_(False)


@contextmanager
def exactly(*modules: nn.Module) -> Iterator[None]:
    """In full precision, with no dropout and no gradient: the same whether training or scoring asks."""
    modes = [module.training for module in modules]
    nn.ModuleList(modules).eval()
    try:
        with torch.no_grad(), torch.autocast(next(modules[0].parameters()).device.type, enabled=False):
            yield
    finally:
        for module, mode in zip(modules, modes, strict=True):
            module.train(mode)
