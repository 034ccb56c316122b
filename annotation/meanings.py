"""What link labels mean. Labels stay as the user wrote them; all reasoning uses meanings."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum

from annotation.documents import Link
from annotation.errors import InputError


class Meaning(StrEnum):
    BEFORE = "before"
    AFTER = "after"
    MEETS = "meets"
    MET_BY = "met-by"
    CONTAINS = "contains"
    DURING = "during"
    EQUAL = "equal"
    SAME = "same"
    OVERLAP = "overlap"
    STARTS = "starts"
    ENDS = "ends"
    CAUSES = "causes"
    CONDITIONS = "conditions"
    NONE = "none"


CAUSAL = frozenset({Meaning.CAUSES, Meaning.CONDITIONS})
FORWARD = frozenset({Meaning.BEFORE, Meaning.MEETS}) | CAUSAL
IDENTIFYING = frozenset({Meaning.EQUAL, Meaning.SAME})
SYMMETRIC = IDENTIFYING | {Meaning.OVERLAP, Meaning.STARTS, Meaning.ENDS}
_TURNED_ROUND = {
    Meaning.AFTER: Meaning.BEFORE,
    Meaning.MET_BY: Meaning.MEETS,
    Meaning.DURING: Meaning.CONTAINS,
}
_INVERSE = _TURNED_ROUND | {forward: backward for backward, forward in _TURNED_ROUND.items()}

STANDARD_LABELS: dict[Meaning, tuple[str, ...]] = {
    Meaning.BEFORE: ("Before",),
    Meaning.AFTER: ("After",),
    Meaning.MEETS: ("IBEFORE",),
    Meaning.MET_BY: ("IAFTER",),
    Meaning.CONTAINS: ("Contains", "INCLUDES", "DURING_INV", "Subevent"),
    Meaning.DURING: ("During", "IS_INCLUDED"),
    Meaning.EQUAL: ("Equal", "SIMULTANEOUS"),
    Meaning.SAME: ("Coreference", "IDENTITY"),
    Meaning.OVERLAP: ("Overlap", "OVERLAPS"),
    Meaning.STARTS: ("BEGINS", "BEGUN_BY"),
    Meaning.ENDS: ("ENDS", "ENDED_BY"),
    Meaning.CAUSES: ("Cause", "CLINK"),
    Meaning.CONDITIONS: ("Condition", "Precondition"),
    # The published definitions of MAVEN-ERE's BEGINS-ON and ENDS-ON conflict.
    Meaning.NONE: ("VAGUE", "NONE", "BEGINS-ON", "ENDS-ON"),
}


class MeaningTable:
    """Gives each label one meaning, ignoring case. An unknown label means `none`."""

    def __init__(self, overrides: Mapping[str, Meaning] | None = None) -> None:
        self.overrides = {label.casefold(): meaning for label, meaning in (overrides or {}).items()}
        self.labels = {
            label.casefold(): meaning for meaning, labels in STANDARD_LABELS.items() for label in labels
        } | self.overrides

    @classmethod
    def from_options(cls, options: Iterable[str]) -> "MeaningTable":
        """Reads `LABEL=MEANING` pairs as typed on a command line."""
        overrides = {}
        for option in options:
            label, _, meaning = (part.strip() for part in option.rpartition("="))
            if not label or meaning.lower() not in tuple(Meaning):
                raise InputError(
                    f"Cannot use --meaning {option!r}. Write LABEL=MEANING, with one of: {', '.join(Meaning)}."
                )
            overrides[label] = Meaning(meaning.lower())
        return cls(overrides)

    def __getitem__(self, label: str) -> Meaning:
        return self.labels.get(label.casefold(), Meaning.NONE)

    def unknown_labels(self, links: Iterable[Link]) -> dict[str, int]:
        counts = Counter(link.label for link in links)
        return {label: n for label, n in sorted(counts.items()) if label.casefold() not in self.labels}

    def forward(self, link: Link) -> tuple[str, Meaning, str]:
        """The link with `after`, `met-by` and `during` turned round."""
        meaning = self[link.label]
        if meaning in _TURNED_ROUND:
            return link.target, _TURNED_ROUND[meaning], link.source
        return link.source, meaning, link.target


def read_backwards(meaning: Meaning) -> str:
    """What "a MEANING b" says when read from b to a."""
    if meaning in CAUSAL:
        return "caused-by" if meaning is Meaning.CAUSES else "conditioned-by"
    return _INVERSE.get(meaning, meaning).value
