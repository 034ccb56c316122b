"""Keeps objects in a temporary file, so that memory does not grow with a corpus."""

import os
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, Any


class Shelf:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def put(self, item: object) -> int:
        place = self._file.seek(0, os.SEEK_END)
        pickle.dump(item, self._file)
        return place

    def get(self, place: int) -> Any:
        self._file.seek(place)
        return pickle.load(self._file)


@contextmanager
def new_shelf() -> Iterator[Shelf]:
    with TemporaryFile() as file:
        yield Shelf(file)
