"""Finds events by their words alone: the least that lets any run read a plain text. Imports no torch."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from annotation.documents import Span
from annotation.folders import read_json_record
from annotation.text import TOKEN
from modeling.data.dataset import Text
from modeling.data.events import lemmatise

_FILE = "event-words.json"


class WordList(BaseModel):
    """The lemmas that were marked as an event at least half of the times that they occurred."""

    lemmas: list[str]

    @classmethod
    def of(cls, texts: Iterable[Text]) -> Self:
        marked, seen = Counter[str](), Counter[str]()
        for text in texts:
            marked.update(event.text for event in text.events)
            marked.update(event.verb for event in text.given_events)
            seen.update(TOKEN.findall(text.text))
        marked, seen = _by_lemma(marked), _by_lemma(seen)
        return cls(lemmas=sorted(lemma for lemma, times in marked.items() if 0 < seen[lemma] <= 2 * times))

    def events_in(self, text: str) -> list[Span]:
        known = set(self.lemmas)
        found = (word.span() for word in TOKEN.finditer(text) if lemmatise(word[0]) in known)
        return [Span(f"e{number}", "event", "Event", (place,)) for number, place in enumerate(found, start=1)]

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(self.model_dump_json(), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return read_json_record(folder / _FILE, cls)


def _by_lemma(words: Counter[str]) -> Counter[str]:
    lemmas = Counter[str]()
    for word, times in words.items():
        if lemma := lemmatise(word):
            lemmas[lemma] += times
    return lemmas
