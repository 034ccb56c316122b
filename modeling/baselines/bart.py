"""The generative model of Zhu et al. 2023: event infilling, then contrastive fine-tuning."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from random import Random
from typing import Self

import transformers
from torch import Tensor
from torch.nn import functional

from annotation.errors import InputError
from modeling.baselines.settings import BartSettings
from modeling.config import TINY_ENCODER
from modeling.data.dataset import Example, Prompt, Text, TrainingData
from modeling.data.parsing import EventReader
from modeling.pretrained import (
    Backbone,
    download_backbone,
    freeze_lower_layers,
    padded,
    rebuild_backbone,
    tiny_backbone,
)
from modeling.training.event_reading import PARSER_FOLDER, read_events, saved_reader, training_phrases
from modeling.training.journal import Journal
from modeling.training.neural import NeuralModel
from modeling.training.phases import Phase, by_length
from modeling.training.questions import QuestionModel

INFILLING_PHASE = "Event infilling"
Masked = tuple[Example, list[int]]  # with the places in its chain that are hidden
_MOST_MASKED = 3
_TOKENS_IN_AN_EVENT = 32
_TINY_POSITIONS = 512


def complement_entropy(scores: Tensor, answers: Tensor) -> Tensor:
    """The entropy among the wrong options, divided by their number (Chen et al. 2019)."""
    wrong = scores[~functional.one_hot(answers, scores.shape[1]).bool()].view(len(scores), -1).log_softmax(dim=1)
    return -(wrong.exp() * wrong).mean()


class Bart(NeuralModel, QuestionModel):
    settings: BartSettings
    scoring_batch = 32  # each token has a logit for every word

    def __init__(self, settings: BartSettings, backbone: Backbone, reader: EventReader) -> None:
        super().__init__(settings, backbone, backbone.transformer)
        self._reader, self._tokenizer = reader, backbone.tokenizer
        self._stop = backbone.tokens(".")
        self._tokens = lru_cache(maxsize=500_000)(lambda phrase: backbone.tokens(f" {phrase}")[:_TOKENS_IN_AN_EVENT])

    @classmethod
    def for_training(cls, settings: BartSettings, data: TrainingData, journal: Journal) -> Self:
        reader = read_events(settings, data, journal)
        if settings.encoder == TINY_ENCODER:
            backbone = tiny_backbone(_tiny_config(), chain(".", training_phrases(data, reader)), mask_token="<mask>")
        else:
            backbone = download_backbone(settings.encoder, alternative="facebook/bart-base")
        if backbone.transformer.config.model_type != "bart":
            raise InputError(f"This model needs a BART, and {settings.encoder!r} is not one.")
        for stack in (backbone.transformer.get_encoder(), backbone.transformer.get_decoder()):
            freeze_lower_layers(stack, settings.frozen_layers)
        return cls(settings, backbone, reader)

    @classmethod
    def load(cls, settings: BartSettings, folder: Path) -> Self:
        return cls(settings, rebuild_backbone(folder), saved_reader(settings, folder)).with_weights(folder)

    def save(self, folder: Path) -> None:
        super().save(folder)
        self._reader.save(folder / PARSER_FOLDER)

    def length(self, prompt: Prompt) -> int:
        return len(self._told(prompt.text, prompt.context))

    def phases(self, data: TrainingData, journal: Journal) -> list[Phase]:
        def epoch(random: Random) -> list[list[Masked]]:
            batches = by_length(data.train, lambda e: self.length(e.prompt), self.settings.batch_size, random)
            return [[(example, _hidden(len(example.chain), random)) for example in batch] for batch in batches]

        first = Phase(INFILLING_PHASE, self.settings.infilling_steps, epoch, self._infilling_losses)
        return [*([first] if first.steps else []), *super().phases(data, journal)]

    def option_scores(self, prompts: Sequence[Prompt]) -> Tensor:
        sources = [self._told(prompt.text, [*prompt.context, None]) for prompt in prompts]
        targets = [self._told(prompt.text, [option]) for prompt in prompts for option in prompt.options]
        return self._likelihoods(sources, targets).view(len(prompts), -1)

    def losses_of(self, scores: Tensor, answers: Tensor) -> dict[str, Tensor]:
        evenness = self.settings.complement_weight * complement_entropy(scores, answers)
        return super().losses_of(scores, answers) | {"complement": -evenness}

    def _infilling_losses(self, batch: list[Masked]) -> dict[str, Tensor]:
        """The decoder writes only the hidden events, in order."""
        sources, targets = [], []
        for example, hidden in batch:
            text, events = example.prompt.text, example.chain
            sources.append(self._told(text, [None if at in hidden else event for at, event in enumerate(events)]))
            targets.append(self._told(text, [events[at] for at in hidden]))
        return {"infilling": -self._likelihoods(sources, targets).mean()}

    def _told(self, text: Text, events: Sequence[int | None]) -> list[int]:
        """Each event as a sentence, and a mask for None."""
        known, mask = self._reader.events(text), [self._tokenizer.mask_token_id]
        sentences = (mask if event is None else self._tokens(known[event].phrase) for event in events)
        return [token for sentence in sentences for token in (*sentence, *self._stop)]

    def _likelihoods(self, sources: list[list[int]], targets: list[list[int]]) -> Tensor:
        """Each target's mean token log-likelihood. Every source has the same number of targets, and is read once."""
        transformer, tokenizer, each = self.backbone.transformer, self._tokenizer, len(targets) // len(sources)
        start, end, pad = tokenizer.bos_token_id, tokenizer.eos_token_id, tokenizer.pad_token_id
        room = transformer.config.max_position_embeddings - 2
        ids, mask = padded([[start, *source[-room:], end] for source in sources], pad, self.device)
        states = transformer.get_encoder()(input_ids=ids, attention_mask=mask).last_hidden_state
        opening = [transformer.config.decoder_start_token_id, start]
        logits = transformer(
            encoder_outputs=(states.repeat_interleave(each, dim=0),),
            attention_mask=mask.repeat_interleave(each, dim=0),
            decoder_input_ids=padded([[*opening, *target[:-1]] for target in targets], pad, self.device)[0],
            use_cache=False,
        ).logits[:, 1:]
        wanted, counted = padded(targets, pad, self.device)
        costs = functional.cross_entropy(logits.flatten(0, 1).float(), wanted.flatten(), reduction="none")
        return -(costs.view_as(wanted) * counted).sum(dim=1) / counted.sum(dim=1)


def _hidden(length: int, random: Random) -> list[int]:
    return sorted(random.sample(range(length), random.randint(1, min(_MOST_MASKED, length - 1))))


def _tiny_config() -> transformers.BartConfig:
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    return transformers.BartConfig(
        d_model=32,
        max_position_embeddings=_TINY_POSITIONS,
        dropout=0.0,
        init_std=0.2,
        **{f"{stack}_{name}": size for stack in ("encoder", "decoder") for name, size in sizes.items()},
    )
