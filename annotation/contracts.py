"""The part of a contract that the DocScript paper annotates: its first 2,500 words, without the definitions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from annotation.documents import Document
from annotation.text import WORD, sentence_starts

WORDS = 2500
_LONGEST_RETREAT = 2500  # characters

Range = tuple[int, int]

_KEYWORD = r"(?:ARTICLE|Article|SECTION|Section|CLAUSE|Clause|ITEM|Item|PART|Part)"
_NUMBER = r"\d{1,3}(?:\.\d{1,2}){0,2}|[IVX]{1,6}|[A-Z]"
_GAP = r"\s{0,40}[-\u2013\u2014:]\s{0,40}|\s{1,80}|(?<=[.:])"
_LABEL = rf"(?<![\w.$§(-])(?P<keyword>{_KEYWORD}\s{{1,8}})?(?P<number>{_NUMBER})(?P<mark>[.:)]{{0,2}})(?:{_GAP})"
_TITLE = (
    r"[\"\u201c]?(?=[A-Z])(?i:(?:certain|other|additional|general|agreed|interpretations? (?:and|&))\s{1,4})?"
    r"(?i:definitions|defined\s{1,4}terms)\b"
)
_DEFINITIONS = re.compile(rf"{_LABEL}{_TITLE}|^[ \t]{{0,80}}(?P<bare>){_TITLE}(?=[.:]|[ \t]*$)", re.MULTILINE)
_HEADING = re.compile(
    rf"{_LABEL}(?=(?(keyword)[\"\u201c]?)[A-Z\[])(?!Source:)"
)  # "Source:" follows a page's number in SEC filings
_REFERRING = re.compile(
    r"(?:\b[a-z]+|\b(?:Sections?|Articles?|Clauses?|Exhibit|Schedule|Appendix|Annex|Phase|No\.)|,)[^\S\n]*\n?[^\S\n]*$"
)
_SENTENCE_END = re.compile(r"[.!?][\"'\u201d)\]]*$")
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV", "XVI"]


@dataclass(frozen=True)
class Cut:
    left_out: tuple[Range, ...]  # in order, and apart
    end: int

    def kept(self) -> list[Range]:
        edges = [0, *(edge for start, end in self.left_out if start < self.end for edge in (start, end)), self.end]
        return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]

    def apply(self, document: Document) -> Document:
        if self.kept() == [(0, len(document.text))]:
            return document
        parts = (document.text[start:end].strip() for start, end in self.kept())
        record = {"kept from the original": " ".join(f"{start}-{end}" for start, end in self.kept())}
        return replace(document, text="\n\n".join(filter(None, parts)), metadata=document.metadata | record)


def propose_cut(document: Document, words: int = WORDS) -> Cut:
    return cut_after(document, list(_definitions(document.text)), words)


def cut_after(document: Document, left_out: list[Range], words: int = WORDS, end: int | None = None) -> Cut:
    """Ends at `end`, or else with the last sentence that fits within `words`, not counting what is left out."""
    joined: list[Range] = []
    for a, b in sorted(left_out):
        joined.append((joined[-1][0], max(b, joined.pop()[1])) if joined and a <= joined[-1][1] else (a, b))
    end = end or _last_sentence_end(document, Cut(tuple(joined), len(document.text)), words)
    return Cut(tuple((a, min(b, end)) for a, b in joined if a < end), end)


def _last_sentence_end(document: Document, whole: Cut, words: int) -> int:
    text = document.text
    counted = (word.start() for start, end in whole.kept() for word in WORD.finditer(text, start, end))
    limit = next((start for number, start in enumerate(counted) if number == words), None)
    if limit is None:
        return len(text)
    starts = sentence_starts(replace(document, text=text[: limit + 100]))
    # Headings, clause numbers and page numbers pass for sentences, but belong to what follows.
    fitting = [(start, end) for start, end in pairwise(starts) if limit - _LONGEST_RETREAT <= end <= limit]
    ends = [
        end for start, end in fitting if _is_prose(text[start:end]) and _SENTENCE_END.search(text[start:end].strip())
    ]
    return max(ends or [end for _, end in fitting] or [limit])


def _definitions(text: str) -> Iterator[Range]:
    """Each runs from its heading to the next one of the same rank or higher. One with no such end is left in."""
    position = 0
    while heading := _DEFINITIONS.search(text, position):
        position = heading.end()
        if heading["bare"] is None and _is_reference(text, heading):
            continue
        end = next(
            (
                m.start()
                for m in _HEADING.finditer(text, position)
                if _follows(heading, m) and not _is_reference(text, m)
            ),
            None,
        )
        if end is None:
            # Searching again from each later mention would take quadratic time.
            if text.count("efinitions", position) + text.count("EFINITIONS", position) > 100:
                return
        elif not _is_contents_entry(text[position:end]):
            yield heading.start(), end
            position = end


def _is_reference(text: str, label: re.Match[str]) -> bool:
    return bool(_REFERRING.search(text[max(0, label.start() - 30) : label.start()]))


def _is_contents_entry(body: str) -> bool:
    """There a title is followed by dots, or by more titles and no prose."""
    return bool(re.match(r"[^\n]{0,60}?(?:\.\s?){4}", body)) or not _is_prose(body[:1500])


def _is_prose(text: str) -> bool:
    return sum(word not in ("and", "of", "to", "the", "for") for word in re.findall(r"\b[a-z]+\b", text)) >= 4


def _numbers(label: re.Match[str]) -> list[int]:
    number = label["number"]
    if number in _ROMAN:
        return [_ROMAN.index(number) + 1]
    return [int(part) for part in number.split(".")] if number[0].isdigit() else [ord(number[0]) - ord("A") + 1]


def _follows(heading: re.Match[str], other: re.Match[str]) -> bool:
    keyword = (other["keyword"] or "").strip().casefold()
    if heading["bare"] is not None:
        return keyword == "article" or (other["number"] in ("1", "2") and other["mark"] == "." and not keyword)
    mine, theirs = _numbers(heading), _numbers(other)
    mine = mine[:1] if mine[1:] == [0] else mine
    if len(mine) == 1:
        same_script = heading["number"][0].isdigit() == other["number"][0].isdigit()
        same_keyword = keyword == (heading["keyword"] or "").strip().casefold()
        # A bare number could be a page's, or part of an address, unless the heading's is bare too.
        is_marked = bool(keyword or other["mark"] or not heading["mark"])
        is_next = (
            (theirs[0] == mine[0] + 1 or (keyword == "item" and theirs > mine))
            and same_script
            and same_keyword
            and is_marked
            and theirs[1:] in ([], [0])
        )
        return is_next or (theirs == [mine[0] + 1, 1])
    if not other["number"][0].isdigit() and not keyword:
        return False
    is_marked = bool(keyword or other["mark"] or len(theirs) > 1)
    return is_marked and any(
        theirs[: rank + 1] == [*mine[:rank], mine[rank] + 1] and set(theirs[rank + 1 :]) <= {0, 1}
        for rank in range(len(mine))
    )
