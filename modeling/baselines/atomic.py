"""What ATOMIC says of people's intents and feelings in an event."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from annotation.errors import InputError
from modeling.data.events import Event, lemmatise
from modeling.knowledge.relations import plain_name
from modeling.knowledge.sources.opening import open_source
from modeling.knowledge.sources.tables import TripleTable

_PERSON = re.compile(r"\bperson ?[xyz](?:['\u2019]s)?\b", re.IGNORECASE)
_MAX_INTENT_WORDS = 20


@dataclass(frozen=True)
class Commonsense:
    intents: list[tuple[Event, tuple[str, ...]]]  # each with the intent's lemmas
    sentiments: list[tuple[Event, bool]]  # whether the reactions are positive on the whole

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()


def as_event(head: str) -> Event:
    """ATOMIC's events begin "PersonX verb", and what follows is taken as the object."""
    words = head.replace("_", " ").split()
    subject = next((n for n in (1, 2) if _PERSON.fullmatch(" ".join(words[:n]))), 0)
    verb, *rest = words[subject:] or [""]
    return Event(verb, "person" if subject else "", _PERSON.sub("person", " ".join(rest)))


def read_atomic(path: Path) -> Commonsense:
    """Of a file or of those in a folder. A reaction's polarity is VADER's."""
    files = sorted(file for file in path.glob("[!.]*") if file.is_file()) if path.is_dir() else [path]
    analyser, intents, polarity = SentimentIntensityAnalyzer(), set(), defaultdict[Event, float](float)
    for file in files:
        table, heads_lead = open_source(file), 0
        for head, relation, tail in table.as_written() if isinstance(table, TripleTable) else ():
            if (name := plain_name(relation)) not in ("xintent", "xreact"):
                continue
            heads_lead += bool(_PERSON.match(head)) - bool(_PERSON.match(tail))
            lemmas = tuple(lemmatise(_PERSON.sub("person", tail)).split()[:_MAX_INTENT_WORDS])
            if (event := as_event(normalize("NFC", head).lower())).verb and lemmas not in ((), ("none",)):
                if name == "xintent":
                    intents.add((event, lemmas))
                else:
                    polarity[event] += analyser.polarity_scores(tail.lower())["compound"]
        if heads_lead < 0:
            raise InputError(f"{file.name} has its events in the tail's column. Add a header: head, relation, tail.")
    sentiments = sorted((event, total > 0) for event, total in polarity.items() if abs(total) > 1e-6)
    if not intents and not sentiments:
        raise InputError("The knowledge that was chosen has no xIntent or xReact triples. Choose ATOMIC's, or none.")
    return Commonsense(sorted(intents), sentiments)
