import re

from docsep_app.queries.records import Record

_AROUND = 70


class Excerpt(Record):
    before: str
    words: str
    after: str


def excerpt(text: str, start: int, end: int) -> Excerpt:
    before, after = text[max(0, start - _AROUND) : start], text[end : end + _AROUND]
    return Excerpt(
        before=re.sub(r"^\S*", "…", before, count=1) if start > _AROUND else before,
        words=text[start:end],
        after=re.sub(r"\S*$", "…", after, count=1) if end + _AROUND < len(text) else after,
    )
