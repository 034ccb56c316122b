"""Allocates documents to splits or folds, keeping copies of a text together."""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

from networkx.utils import UnionFind

from annotation.errors import InputError
from annotation.questions.copies import find_copies
from annotation.questions.folder import Earlier
from annotation.questions.records import Placed
from annotation.questions.settings import SPLITS, BuildSettings, Place
from annotation.text import text_digest

Key = TypeVar("Key", bound=Hashable)
Members = dict[Hashable, list[str]]  # the documents of each group of copies


class Splitter:
    def __init__(self, texts: Mapping[str, str], earlier: Earlier, settings: BuildSettings) -> None:
        """Documents of earlier versions keep their place, and so do copies of them under other names."""
        self._settings, self._earlier = settings, earlier
        earlier.require_folds(settings.folds)
        self._digests = {name: text_digest(text) for name, text in sorted(texts.items())}
        by_digest = earlier.texts | {digest: texts[name] for name, digest in self._digests.items()}
        self._groups: UnionFind[str] = UnionFind()
        digests = list(by_digest)
        for digest, group in zip(digests, find_copies(list(by_digest.values())), strict=True):
            self._groups.union(digest, digests[group])
        for placed in earlier.documents:
            self._groups.union(placed.digest, self._digests.get(placed.id, placed.digest))
        self._fixed: dict[Hashable, Place] = {}
        for placed in earlier.documents:
            if self._fixed.setdefault(self._groups[placed.digest], tuple(placed.place)) != tuple(placed.place):
                raise InputError(
                    f"{placed.id} now has a near copy that was in another split of the earlier dataset. "
                    "Remove one of them, or build without keeping the splits."
                )

    def retired(self, names: Iterable[str]) -> list[Placed]:
        present = {(name, self._digests[name]) for name in names}
        return [placed for placed in self._earlier.documents if (placed.id, placed.digest) not in present]

    def allocate(self, names: Iterable[str]) -> dict[str, Place]:
        members: Members = {}
        for name in sorted(names):
            members.setdefault(self._groups[self._digests[name]], []).append(name)
        places = self._into_folds(members) if self._settings.folds else self._into_splits(members)
        return {name: places[group] for group, theirs in members.items() for name in theirs}

    def _into_splits(self, members: Members) -> dict[Hashable, Place]:
        shares: dict[Place, float] = {(split,): n for split, n in zip(SPLITS, self._settings.split, strict=True)}
        places = self._share_out(members, shares, self._fixed)
        empty = [place[0] for place, share in shares.items() if share and place not in places.values()]
        if empty and not self._fixed:
            raise InputError(
                f"Only {len(members)} distinct document(s) give questions, which leaves none for "
                f"{' and '.join(empty)}. Add annotated documents, or set a share to zero, as in 100:0:0."
            )
        return places

    def _into_folds(self, members: Members) -> dict[Hashable, Place]:
        """Each fold is tested once. Part of it, at most half, validates while the fold before it is tested."""
        count, split = self._settings.folds, self._settings.split
        validating = min(0.5, count * split[1] / sum(split))
        if len(members) < (needed := count * (2 if validating else 1)):
            raise InputError(
                f"Only {len(members)} distinct document(s) give questions, and {count} folds need {needed}. "
                "Add annotated documents, or choose fewer folds."
            )
        kept = {group: place.index("test") for group, place in self._fixed.items()}
        fold_of = self._share_out(members, dict.fromkeys(range(count), 1.0), kept)
        places: dict[Hashable, Place] = {}
        for fold in range(count):
            plain: Place = tuple("test" if other == fold else "train" for other in range(count))
            held: Place = tuple("validation" if n == (fold - 1) % count else own for n, own in enumerate(plain))
            own_members = {group: names for group, names in members.items() if fold_of[group] == fold}
            places |= self._share_out(own_members, {plain: 1 - validating, held: validating}, self._fixed)
        return places

    def _share_out(
        self, members: Members, shares: Mapping[Key, float], fixed: Mapping[Hashable, Key]
    ) -> dict[Hashable, Key]:
        wanted = _apportion(sum(map(len, members.values())), shares)
        given = {group: fixed[group] for group in members if group in fixed}
        sizes = Counter(key for group, key in given.items() for _ in members[group])
        free = sorted(members.keys() - given.keys(), key=lambda g: (-len(members[g]), self._lot(members[g][0])))
        open_keys = [key for key, share in shares.items() if share]
        for placed, group in enumerate(free):
            empty = [key for key in open_keys if not sizes[key]]
            candidates = empty if len(empty) >= len(free) - placed else open_keys
            given[group] = max(candidates, key=lambda key: wanted[key] - sizes[key])
            sizes[given[group]] += len(members[group])
        return given

    def _lot(self, name: str) -> bytes:
        return hashlib.sha256(f"{self._settings.seed} {name}".encode()).digest()


def _apportion(total: int, shares: Mapping[Key, float]) -> dict[Key, int]:
    """Largest remainders, then at least one for each share above zero."""
    exact = {split: round(total * share / sum(shares.values()), 9) for split, share in shares.items()}
    counts = {split: int(value) for split, value in exact.items()}
    for split in sorted(exact, key=lambda split: round(counts[split] - exact[split], 9))[
        : total - sum(counts.values())
    ]:
        counts[split] += 1
    for split in shares:
        largest = max(counts, key=counts.__getitem__)
        if shares[split] and not counts[split] and counts[largest] > 1:
            counts[largest] -= 1
            counts[split] += 1
    return counts
