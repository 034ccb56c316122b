"""Gives documents distinct names, and tells which annotator's folder each lies in."""

from collections import Counter, defaultdict
from collections.abc import Sequence

Parts = tuple[str, ...]  # a document's folders, then its own name


def distinct_names(paths: Sequence[Parts]) -> list[str]:
    """Where names clash, puts as many of the enclosing folders in front as tell them apart."""
    clashes = defaultdict(list)
    for parts in paths:
        clashes[parts[-1]].append(parts)
    depths = {name: _distinguishing_depth(alike) for name, alike in clashes.items()}
    taken = {name for name, alike in clashes.items() if len(alike) == 1}
    names, copies = [], Counter[str]()
    for parts in paths:
        name = parts[-1]
        if len(clashes[name]) > 1:
            name = base = "-".join(part for part in parts[-depths[name] :] if part not in ("/", ".."))
            while name in taken:
                copies[base] += 1
                name = f"{base} ({copies[base] + 1})"
            taken.add(name)
        names.append(name)
    return names


def _distinguishing_depth(paths: list[Parts]) -> int:
    depth, distinct = 1, len(set(paths))
    while len({path[-depth:] for path in paths}) < distinct:
        depth += 1
    return depth


def by_folder(paths: Sequence[Parts]) -> list[tuple[str, str]] | None:
    """Each document's folder and its name within it, taking the first level at which the paths part.

    Equal paths within the folders get equal names. None if there is no such level above the documents.
    """
    level = 0
    while paths and all(len(parts) > level + 1 for parts in paths):
        if len({parts[level] for parts in paths}) > 1:
            uses = Counter((parts[level], parts[-1]) for parts in set(paths))
            ambiguous = {name for (_, name), count in uses.items() if count > 1}
            inner = [parts[level + 1 :] if parts[-1] in ambiguous else parts[-1:] for parts in paths]
            distinct = sorted(set(inner))
            names = dict(zip(distinct, distinct_names(distinct), strict=True))
            return [(parts[level], names[within]) for parts, within in zip(paths, inner, strict=True)]
        level += 1
    return None
