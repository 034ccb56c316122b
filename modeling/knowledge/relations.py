"""ASER's fifteen relations, their wordings, and ATOMIC's names for them."""

import re

# Each reads "head WORDING tail". The order is that of ASER's columns, and stores hold the position.
WORDINGS = {
    "Precedence": "happens before",
    "Succession": "happens after",
    "Synchronous": "happens at the same time as",
    "Reason": "happens because",
    "Result": "has the result that",
    "Condition": "happens if",
    "Contrast": "is in contrast to",
    "Concession": "happens although",
    "Conjunction": "and also",
    "Instantiation": "for example",
    "Restatement": "in other words",
    "ChosenAlternative": "but instead",
    "Alternative": "or else",
    "Exception": "except that",
    "Co_Occurrence": "is told together with",
}
RELATIONS = tuple(WORDINGS)

_ATOMIC = {
    "Precedence": "isBefore",
    "Succession": "isAfter xNeed",
    "Result": "Causes xEffect oEffect xWant oWant xReact oReact",
    "Reason": "xIntent xReason",
    "Synchronous": "HasSubEvent",
}
_ATOMIC_LEFT_OUT = "xAttr ObjectUse AtLocation MadeUpOf HasProperty CapableOf Desires NotDesires HinderedBy isFilledBy"


def plain_name(name: str) -> str:
    """Whatever its case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", name).casefold()


_NUMBERS: dict[str, int | None] = {
    **{plain_name(name): None for name in _ATOMIC_LEFT_OUT.split()},
    **{plain_name(name): RELATIONS.index(ours) for ours, names in _ATOMIC.items() for name in names.split()},
    **{plain_name(name): number for number, name in enumerate(RELATIONS)},
}


def relation_number(name: str) -> int | None:
    return _NUMBERS.get(plain_name(name))


def is_relation_name(name: str) -> bool:
    """Also of ATOMIC's relations that do not join two events."""
    return plain_name(name) in _NUMBERS
