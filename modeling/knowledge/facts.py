"""What a source of knowledge hands to the store, and what a search gives back."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from annotation.errors import Problem

MAX_EVENT_CHARACTERS = 1000


class StoredEvent(NamedTuple):
    key: int
    text: str
    lemmas: str
    roles: str  # the lemmas of its verb, subject, object and prepositional object between bars; empty if unknown
    frequency: float = 1.0
    origin: str = ""  # the fingerprint of the document that it comes from, if any


class StoredTriple(NamedTuple):
    head: int
    relation: int
    tail: int
    weight: float
    origin: str = ""


class Row(NamedTuple):
    """What one row of a source holds, or why it gives nothing."""

    events: Sequence[StoredEvent] = ()
    triples: Sequence[StoredTriple] = ()
    left_out: str = ""
    problem: Problem | None = None


class Source(Protocol):
    name: str
    kind: str
    digest: str
    size: int  # about how many rows it has

    @property
    def origins(self) -> Sequence[str]: ...

    def rows(self, start: int) -> Iterator[Row]:
        """The same rows in the same order every time, so that an import can resume at any."""


class Triple(NamedTuple):
    head: str
    relation: str
    tail: str


def key_of(identity: str) -> int:
    """Triples name their events by a hash, so a source is read in one pass with no table of ids in memory."""
    return int.from_bytes(hashlib.blake2b(identity.encode(), digest_size=8).digest(), signed=True)


def as_roles(parts: Sequence[str]) -> str:
    return "|".join(parts)
