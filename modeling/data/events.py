"""An event as verb, subject, object and prepositional object."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

import simplemma

from annotation.questions.records import Mention

_ROLES = {
    "subject": {"subject", "subj", "agent", "arg0", "actor"},
    "object": {"object", "obj", "theme", "patient", "arg1"},
    "indirect": {"indirect", "iobj", "recipient", "beneficiary", "arg2"},
}
_PARTICLE = re.compile(
    "about|across|along|around|at|away|back|by|down|for|forward|from|in|into|of|off|on|out|over|through|to|up|with"
)
_WORD = re.compile(r"[^\W_]+")
# An argument can be a whole clause, which would crowd the rest of a chain out of a model's input.
_MAX_ARGUMENT_WORDS = 8


class Event(NamedTuple):
    verb: str
    subject: str = ""
    object: str = ""
    indirect: str = ""

    @property
    def phrase(self) -> str:
        return " ".join(part for part in (self.subject, self.verb, self.object, self.indirect) if part)

    @property
    def has_arguments(self) -> bool:
        return any(self[1:])

    def lemmas(self) -> list[str]:
        return lemmatise(self.phrase).split()


def annotated_event(mention: Mention) -> Event:
    """Without annotated arguments, the event is its trigger."""
    parts: dict[str, str] = {}
    for argument in mention.arguments:
        for part, roles in _ROLES.items():
            if argument.role.casefold() in roles:
                parts.setdefault(part, " ".join(argument.text.split()[:_MAX_ARGUMENT_WORDS]))
    return Event(" ".join(mention.text.split()), **parts)


def head_words(event: Event) -> Event:
    """The lemma of each part's last word. A verb's particle is passed over, or "wake up" would equal "give up"."""
    verb, *arguments = (lemmatise(part).split() for part in event)
    verb = [word for word in verb if not _PARTICLE.fullmatch(word)] or verb
    return Event(*(words[-1] if words else "" for words in (verb, *arguments)))


def lemmatise(words: str) -> str:
    return " ".join(map(_lemma, _WORD.findall(normalize("NFC", words).lower())))


@lru_cache(maxsize=200_000)
def _lemma(word: str) -> str:
    return simplemma.lemmatize(word, lang="en").lower()
