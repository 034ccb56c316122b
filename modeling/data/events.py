"""An event as verb, subject, object and prepositional object."""

import re
from functools import lru_cache
from typing import NamedTuple

import simplemma

from annotation.questions.records import Mention

_ROLES = {
    "subject": {"subject", "subj", "agent", "arg0", "actor"},
    "object": {"object", "obj", "theme", "patient", "arg1"},
    "indirect": {"indirect", "iobj", "recipient", "beneficiary", "arg2"},
}


class Event(NamedTuple):
    verb: str
    subject: str = ""
    object: str = ""
    indirect: str = ""

    @property
    def phrase(self) -> str:
        return " ".join(part for part in (self.subject, self.verb, self.object, self.indirect) if part)

    def lemmatised(self) -> "Event":
        return Event(*map(lemmatise, self))


def event_of(mention: Mention) -> Event:
    """Parts come from annotated arguments; without any, the event is its trigger."""
    parts: dict[str, str] = {}
    for argument in mention.arguments:
        for part, roles in _ROLES.items():
            if argument.role.casefold() in roles:
                parts.setdefault(part, " ".join(argument.text.split()))
    return Event(" ".join(mention.text.split()), **parts)


@lru_cache(maxsize=100_000)
def lemmatise(words: str) -> str:
    return " ".join(simplemma.lemmatize(word, lang="en").lower() for word in re.findall(r"\w+", words.lower()))
