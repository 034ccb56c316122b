"""Words the two prompts of the DocScript paper's section 6, and reads the replies. Imports no torch."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import pairwise
from string import ascii_uppercase

from annotation.errors import InputError
from annotation.text import WORD
from modeling.batching import nearest
from modeling.data.dataset import Prompt, Text

_RELATIONS = {
    "before": r"before|earlier|preced\w+",
    "after": r"after\w*|later|follow\w+",
    "overlaps": r"overlap\w*|during|simultaneous\w*",
    "caused": r"caus\w+",
    "unrelated": r"unrelated|none",
}
LEADS_ON = ("after", "overlaps", "caused")
_DECLARED = re.compile(r"(?i:answer|option|choice|event)(?:\W+(?i:is|would be))?\W+([A-Z])\b(?! [a-z])")
_LEADING = re.compile(r"\W*([A-Za-z])(?:\W*$|[).:\]*,\n])")
_BRACKETED = re.compile(r"[\[(]([A-Z])[\]):]")


def name_of(text: Text, event: int) -> str:
    return text.given_events[event].phrase if text.given_events else " ".join(text.events[event].text.split())


def lettered(options: Sequence[int]) -> dict[str, int]:
    """In text order, so the order in which they are offered changes nothing."""
    if len(options) > len(ascii_uppercase):
        raise InputError(f"A prompt has letters for {len(ascii_uppercase)} options, not for {len(options)}.")
    return dict(zip(ascii_uppercase, sorted(options), strict=False))


def passage(text: Text, labels: Mapping[str, int], most_words: int) -> str:
    """The document with a label in front of each of these events. A long one keeps the words nearest to them."""
    if text.given_events:
        return ""
    words = list(WORD.finditer(text.text))
    ends, marks = [word.end() for word in words], dict[int, str]()
    for label, event in labels.items():
        at = min(bisect_right(ends, text.events[event].start), len(words) - 1)
        marks[at] = f"{marks.get(at, '')}[{label}] "
    kept = nearest(list(marks), len(words), max(most_words, len(marks)))
    shown = (f"{'... ' * (at > before + 1)}{marks.get(at, '')}{words[at][0]}" for before, at in pairwise([-1, *kept]))
    return f"Text: {' '.join(shown)}\n\n"


def choice_prompt(prompt: Prompt, options: Mapping[str, int], most_words: int, relations: Mapping[int, str]) -> str:
    text, chain = prompt.text, {str(number): event for number, event in enumerate(prompt.context, start=1)}
    names = [f"[{label}] {name_of(text, event)}" for label, event in chain.items()]
    steps = [
        f"The chain of events begins with {names[0]}.",
        *(f"{b} is the event after {a}." for a, b in pairwise(names)),
    ]
    said = {event: f", relation to the last event: {relation}" for event, relation in relations.items()}
    offered = (f"({letter}) {name_of(text, event)}{said.get(event, '')}" for letter, event in options.items())
    return "\n".join(
        [
            f"{passage(text, {**chain, **options}, most_words)}{' '.join(steps)}\n",
            f"Which event comes next in this chain, after {names[-1]}?",
            *offered,
            "Answer with one letter.",
        ]
    )


def relation_prompt(text: Text, last: int, option: int, most_words: int) -> str:
    """It names only the two events, so one reply serves every question that has them."""
    return (
        f"{passage(text, {'1': last, '2': option}, most_words)}"
        f"How does the event [2] {name_of(text, option)} relate to the event [1] {name_of(text, last)}? "
        "It may come before it, come after it, overlap it, be caused by it, or be unrelated.\n"
        f"Answer with one word: {', '.join(_RELATIONS)}."
    )


def read_relation(reply: str) -> str | None:
    named = [name for name, words in _RELATIONS.items() if re.search(rf"\b(?:{words})\b", reply, re.IGNORECASE)]
    return named[0] if len(named) == 1 else None


def read_choice(reply: str, text: Text, options: Mapping[str, int]) -> int | None:
    """By its letter, or by its words if no other option has them. A reply that names several is unreadable."""
    leading = _LEADING.match(reply)
    for letters in (_DECLARED.findall(reply)[-1:], _BRACKETED.findall(reply), [leading[1].upper()] if leading else []):
        if letters:
            return options.get(letters[0]) if len(set(letters)) == 1 else None
    plain = re.findall(r"\w+", reply.casefold())
    named = [event for event in options.values() if re.findall(r"\w+", name_of(text, event).casefold()) == plain]
    return named[0] if len(named) == 1 else None
