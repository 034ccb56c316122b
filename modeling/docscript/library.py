"""Reads documents for DocScript. While the transformer is not being trained, each is read only once."""

from typing import Any
from weakref import WeakKeyDictionary

import torch

from modeling.data.dataset import Prompt, Text
from modeling.docscript.marking import MarkedText, mark
from modeling.docscript.reader import Reader, Reading
from modeling.docscript.settings import DocScriptSettings
from modeling.pretrained import exactly


class Library:
    def __init__(self, reader: Reader, tokenizer: Any, settings: DocScriptSettings) -> None:
        self._reader, self._tokenizer, self._settings = reader, tokenizer, settings
        self._marked: WeakKeyDictionary[Text, MarkedText] = WeakKeyDictionary()
        self._kept: WeakKeyDictionary[Text, Reading] = WeakKeyDictionary()
        self._decoders: dict[Text, Any] = {}

    @property
    def reads_once(self) -> bool:
        return self._settings.marking == "shared" and not self._settings.fine_tune

    def decode_with(self, decoder: Any, texts: list[Text]) -> None:
        """These texts' readings get the decoder's states too."""
        self._decoders = dict.fromkeys(texts, decoder)

    def marked(self, text: Text) -> MarkedText:
        if text not in self._marked:
            self._settings.require_within_limits(text)
            self._marked[text] = mark(text, self._tokenizer)
        return self._marked[text]

    def read(self, prompt: Prompt) -> Reading:
        """With shared marking, the reading serves every question about the prompt's text."""
        if self.reads_once:
            return self.read_once(prompt.text)
        marked = self.marked(prompt.text)
        if self._settings.marking == "question":
            marked = marked.for_question(prompt)
        decoder = self._decoders.get(prompt.text) if self._reader.training else None
        with torch.set_grad_enabled(torch.is_grad_enabled() and self._settings.fine_tune):
            return self._reader(marked, decoder)

    def read_once(self, text: Text) -> Reading:
        if text not in self._kept:
            decoder = self._decoders.get(text)
            with exactly(self._reader, *([decoder] if decoder else [])):
                self._kept[text] = self._reader(self.marked(text), decoder)
        return self._kept[text]

    def forget(self) -> None:
        """For when the transformer's weights change."""
        self._kept.clear()
