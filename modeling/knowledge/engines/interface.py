"""What every search engine does."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol


class IndexedEvent(NamedTuple):
    number: int  # from 1
    lemmas: str
    origin: str


class Query(NamedTuple):
    """Words are matched as whole terms, so that none is ever read as query syntax."""

    words: tuple[str, ...]
    excluded_origin: str = ""


class Hit(NamedTuple):
    number: int
    bm25: float


class Engine(Protocol):
    name: str

    def size(self) -> int:
        """How many events can be found."""

    def prepare(self) -> int:
        """Creates the index if there is none, and says how many of the first events it holds for certain."""

    def batch_size(self, done: int) -> int: ...

    def add(self, events: Iterable[IndexedEvent]) -> None:
        """They are stored once this returns."""

    def finish(self) -> None: ...

    def search(self, queries: Sequence[Query], limit: int) -> list[list[Hit]]:
        """Of equal scores, the lower number comes first."""

    def drop(self) -> None:
        """Removes whatever lies outside the index's folder."""

    def close(self) -> None: ...
