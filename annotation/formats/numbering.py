"""Ids in the shape that a format demands."""

import re
from collections.abc import Sequence
from itertools import count


def conforming_ids(ids: Sequence[str], prefix: str, kept_too: str = "") -> dict[str, str]:
    """Maps each id to the prefix and a number, keeping those of that shape and those that match `kept_too`."""
    kept = {old for old in ids if old and re.fullmatch(rf"{prefix}[0-9]+|{kept_too}", old)}
    fresh = (f"{prefix}{number}" for number in count(1) if f"{prefix}{number}" not in kept)
    return {old: old if old in kept else next(fresh) for old in dict.fromkeys(ids)}
