"""What answers a prompt: a model on this machine, or an endpoint."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

import requests
import torch
import transformers
from requests.adapters import HTTPAdapter, Retry
from safetensors.torch import load_model, save_model

from annotation.errors import InputError
from modeling.baselines.llm.address import KEY_VARIABLE, URL_VARIABLE, endpoint_address
from modeling.baselines.settings import LlmSettings
from modeling.batching import in_batches
from modeling.config import TINY_ENCODER
from modeling.pretrained import Backbone, download_backbone, rebuild_backbone, tiny_backbone
from modeling.training.hardware import pick_device
from modeling.training.neural import WEIGHTS_FILE

FIRST_WAIT_SECONDS = 1.0
_RETRIES = 8
_TIMEOUT_SECONDS = 10, 300
_REPLY_TOKENS = 12
_LOCAL_BATCH = 4
# The service's own words are never shown: they can quote the key or the document.
_CAUSES = {
    400: "The request may be too long for the model: lower `document_words`.",
    401: f"Check {KEY_VARIABLE}.",
    403: f"Check {KEY_VARIABLE}.",
    404: f"Check {URL_VARIABLE}, and that the service knows `language_model`.",
    429: f"It was still limiting the rate after {_RETRIES} retries. Lower `parallel_requests`, or check the quota.",
}


class Backend(Protocol):
    identity: str  # replies are cached under it
    description: str

    def replies(self, prompts: Sequence[str]) -> Iterator[str]: ...

    def save(self, folder: Path) -> None: ...


class LocalModel:
    def __init__(self, backbone: Backbone, settings: LlmSettings) -> None:
        self._backbone, self._tokenizer = backbone, backbone.tokenizer
        self._transformer = backbone.transformer.to(pick_device(settings)).eval()
        if not self._transformer.can_generate():
            raise InputError(f"{settings.language_model!r} cannot write. Choose a model such as google/flan-t5-base.")
        samples = (weight.detach().flatten()[:256].cpu().numpy().tobytes() for weight in self._transformer.parameters())
        self.identity = hashlib.sha256(b"".join(samples)).hexdigest()
        self.description = " ".join([f"{settings.language_model} ran on this machine.", *backbone.notes])

    def replies(self, prompts: Sequence[str]) -> Iterator[str]:
        is_causal = not self._transformer.config.is_encoder_decoder
        pad = self._tokenizer.pad_token_id if self._tokenizer.pad_token else self._tokenizer.eos_token_id
        for batch in in_batches(prompts, 1 if is_causal else _LOCAL_BATCH):
            inputs = self._encode(batch).to(self._transformer.device)
            written = self._transformer.generate(
                input_ids=inputs.input_ids,
                attention_mask=inputs.attention_mask,
                do_sample=False,
                num_beams=1,
                max_new_tokens=_REPLY_TOKENS,
                pad_token_id=pad,
            )
            own = written[:, inputs.input_ids.shape[1] :] if is_causal else written
            yield from self._tokenizer.batch_decode(own, skip_special_tokens=True)

    def _encode(self, prompts: Sequence[str]) -> transformers.BatchEncoding:
        tokenizer = self._tokenizer
        if not tokenizer.chat_template:
            return tokenizer(list(prompts), padding=len(prompts) > 1, return_tensors="pt")
        # The template's own special tokens must be read as such, and so a document's are removed.
        for token in tokenizer.all_special_tokens:
            prompts = [prompt.replace(token, " ") for prompt in prompts]
        return tokenizer.apply_chat_template(
            [[{"role": "user", "content": prompt}] for prompt in prompts],
            add_generation_prompt=True,
            padding=len(prompts) > 1,
            return_tensors="pt",
            tokenizer_kwargs={"split_special_tokens": False},
        )

    def save(self, folder: Path) -> None:
        self._backbone.save_description(folder)
        save_model(self._transformer, str(folder / WEIGHTS_FILE))


class Endpoint:
    def __init__(self, settings: LlmSettings) -> None:
        self._address, self._settings = endpoint_address(), settings
        self.identity = f"{self._address.url} {settings.language_model}"
        self.description = (
            f"The questions and their documents were sent to {settings.language_model} at {self._address.host}."
        )

    def replies(self, prompts: Sequence[str]) -> Iterator[str]:
        with ThreadPoolExecutor(self._settings.parallel_requests) as pool:
            yield from pool.map(self._ask, prompts)

    def _ask(self, prompt: str) -> str:
        address = self._address
        retry = Retry(
            total=_RETRIES,
            backoff_factor=FIRST_WAIT_SECONDS,
            status_forcelist=(408, 429, 500, 502, 503, 504),
            allowed_methods=None,
            raise_on_status=False,
        )
        body = {
            "model": self._settings.language_model,
            "messages": [{"role": "user", "content": prompt}],
            "temperature": 0,
        }
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, HTTPAdapter(max_retries=retry))
            try:
                headers = {"Authorization": f"Bearer {address.key}"} if address.key else {}
                reply = session.post(
                    address.url, json=body, headers=headers, timeout=_TIMEOUT_SECONDS, allow_redirects=False
                )
            except requests.RequestException as error:
                raise InputError(
                    f"The endpoint at {address.host} could not be reached ({type(error).__name__})."
                ) from None
        if reply.status_code != 200:
            cause = _CAUSES.get(reply.status_code, "Replies so far are kept, so trying again goes on from here.")
            raise InputError(f"The endpoint at {address.host} answered with status {reply.status_code}. {cause}")
        try:
            content = str(reply.json()["choices"][0]["message"]["content"] or "")
        except (ValueError, LookupError, TypeError):
            raise InputError(
                f"{address.host} does not answer as an OpenAI-compatible endpoint. Check {URL_VARIABLE}."
            ) from None
        return content.replace(address.key, "") if address.key else content

    def save(self, folder: Path) -> None:
        """Nothing of the endpoint goes into a run."""


def new_backend(settings: LlmSettings, texts: Iterable[str]) -> Backend:
    """`texts` give the tiny model its vocabulary."""
    if settings.backend == "endpoint":
        return Endpoint(settings)
    if settings.language_model != TINY_ENCODER:
        return LocalModel(download_backbone(settings.language_model, "google/flan-t5-base", "language_model"), settings)
    torch.manual_seed(settings.seed)
    config = transformers.T5Config(d_model=16, d_kv=8, d_ff=32, num_layers=1, num_heads=2, decoder_start_token_id=0)
    return LocalModel(tiny_backbone(config, texts), settings)


def saved_backend(settings: LlmSettings, folder: Path) -> Backend:
    if settings.backend == "endpoint":
        return Endpoint(settings)
    backbone = rebuild_backbone(folder)
    load_model(backbone.transformer, folder / WEIGHTS_FILE)
    return LocalModel(backbone, settings)
