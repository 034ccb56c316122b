"""The base of everything that the API sends."""

from pydantic import BaseModel

from annotation.errors import RECORD_CONFIG


class Record(BaseModel):
    model_config = RECORD_CONFIG


class Page(Record):
    """One page of a list, which is in `results`."""

    count: int
    pages: int


class WholeList(Page):
    """A view gives all of it, and the API cuts out the page that was asked for."""

    count: int = 0
    pages: int = 1


def page_count(count: int, size: int) -> int:
    return max(1, -(-count // size))
