"""Gives a text's events their parts: as annotated, or else as a spaCy pipeline reads the sentence."""

from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from annotation.documents import Document
from annotation.errors import InputError
from annotation.text import sentence_starts
from modeling.data.dataset import Text
from modeling.data.events import Event, annotated_event

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Span, Token

# The labels of spaCy's English pipelines, and of Universal Dependencies.
_SUBJECTS = ("nsubj", "nsubjpass", "nsubj:pass", "poss", "nmod:poss")
_OBJECTS = ("dobj", "obj", "attr", "acomp", "oprd")
_INDIRECT = ("dative", "iobj", "agent", "obl:agent", "prep", "obl", "nmod")
_MODIFIERS = ("compound", "amod", "nummod")
_REACH = 1000  # characters on each side of a trigger, where a sentence goes on for longer


class EventReader:
    def __init__(self, parser: str | Path = "") -> None:
        self._pipeline = _load(parser) if parser else None
        self._events: WeakKeyDictionary[Text, list[Event]] = WeakKeyDictionary()

    def events(self, text: Text) -> list[Event]:
        if text.given_events:
            return text.given_events
        if text not in self._events:
            events = [annotated_event(mention) for mention in text.events]
            if self._pipeline:
                for number, trigger in _parsed_triggers(self._pipeline, text):
                    if not events[number].has_arguments:
                        events[number] = with_parsed_arguments(events[number].verb, trigger)
            self._events[text] = events
        return self._events[text]

    def save(self, folder: Path) -> None:
        if self._pipeline:
            self._pipeline.to_disk(folder)


def _load(name: str | Path) -> "Language":
    try:
        import spacy
    except ImportError as error:
        raise InputError("`parser` needs spaCy. Install DocSEP with its `parsing` extra.") from error
    try:
        # Given the name of any other installed package, spaCy would import and call it.
        source = name if name in spacy.util.get_installed_models() else Path(name)
        pipeline = spacy.load(source, exclude=["ner", "lemmatizer"])
    except Exception as error:
        raise InputError(
            f"The spaCy pipeline {str(name)!r} could not be loaded. Install it, as with "
            "`python -m spacy download en_core_web_sm`, or name its folder."
        ) from error
    if not any("token.dep" in pipeline.get_pipe_meta(pipe).assigns for pipe in pipeline.pipe_names):
        raise InputError(f"The spaCy pipeline {str(name)!r} has no dependency parser.")
    return pipeline


def _parsed_triggers(pipeline: "Language", text: Text) -> Iterator[tuple[int, "Span"]]:
    """Only sentences with events are parsed, each alone, so memory does not grow with the document."""
    starts = [*sentence_starts(Document(text.id, text.text)), len(text.text)]
    passages: dict[tuple[int, int], list[int]] = {}
    for number, mention in enumerate(text.events):
        after = bisect_right(starts, mention.start)
        start, end = max(starts[after - 1], mention.start - _REACH), min(starts[after], mention.end + _REACH)
        passages.setdefault((start, max(end, mention.end)), []).append(number)
    # A line break within a sentence would become a token.
    parsed = pipeline.pipe(text.text[start:end].replace("\n", " ") for start, end in passages)
    for ((start, _), numbers), sentence in zip(passages.items(), parsed, strict=True):
        for number in numbers:
            mention = text.events[number]
            if trigger := sentence.char_span(mention.start - start, mention.end - start, alignment_mode="expand"):
                yield number, trigger


def with_parsed_arguments(verb: str, trigger: "Span") -> Event:
    head = trigger.root
    direct, indirect = _child(head, _OBJECTS), _child(head, _INDIRECT)
    # "agreed to pay" and "paid and left" share their subject.
    while (subject := _child(head, _SUBJECTS)) is None and head.dep_ in ("xcomp", "conj"):
        head = head.head
    if indirect is not None:
        indirect = _child(indirect, ("pobj",)) or (None if indirect.dep_ in ("prep", "agent") else indirect)
    # What the trigger already holds, as in "took place", is not said twice.
    outside = (None if token is None or token in trigger else token for token in (subject, direct, indirect))
    return Event(verb, *map(_noun_phrase, outside))


def _child(head: "Token", labels: tuple[str, ...]) -> "Token | None":
    return next((child for label in labels for child in head.children if child.dep_ == label), None)


def _noun_phrase(noun: "Token | None") -> str:
    """It ends in its head word, which is what retrieval compares."""
    if noun is None:
        return ""
    words = [*(token.text for token in noun.lefts if token.dep_ in _MODIFIERS), noun.text]
    return " ".join(" ".join(words[-3:]).split())
