"""The cases behind the figures: where two people's annotations of one text differ."""

from collections.abc import Iterator
from dataclasses import dataclass

from annotation.agreement.rows import LINK_ROWS, Row
from annotation.agreement.units import MARKED, NO_LINK, NOT_MARKED, Pair, PlacedLink, Reading, Units
from annotation.documents import Fragments, Span, in_text_order
from annotation.matching import match_spans


@dataclass(frozen=True)
class Disagreement:
    places: list[Fragments]  # the spans in question, in text order
    sides: tuple[str, str]  # what each of the two has there
    cells: set[tuple[str, str]]  # of the confusion matrix; none where only F1 counts it
    labels: set[str]
    implied: bool = False  # whatever only one of them drew follows from the other's links


def disagreements(units: Units, row: Row) -> Iterator[Disagreement]:
    """`units` holds exactly two people's work."""
    first, second = units.readings.values()
    return _of_links(units, first, second, row) if row in LINK_ROWS else _of_spans(units, first, second, row)


def _of_spans(units: Units, first: Reading, second: Reading, row: Row) -> Iterator[Disagreement]:
    a, b = first.spans(row), second.spans(row)
    only_a, only_b = ([mine[key] for key in mine if key not in theirs] for mine, theirs in ((a, b), (b, a)))
    near = match_spans(only_a, only_b)
    paired_a, paired_b = {span.id for span, _ in near}, {span.id for _, span in near}
    cases: list[tuple[Span | None, Span | None]] = [
        *near,
        *((span, None) for span in only_a if span.id not in paired_a),
        *((None, span) for span in only_b if span.id not in paired_b),
    ]
    marked_a, marked_b = units.tokens_of(a.values()), units.tokens_of(b.values())

    def words(span: Span | None) -> str:
        return f"{span.type} “{span.quote(units.text)}”" if span else NOT_MARKED

    for one, other in sorted(cases, key=lambda case: min(span.fragments for span in case if span)):
        spans = in_text_order(filter(None, (one, other)))
        tokens = units.tokens_of(spans) & (marked_a ^ marked_b)
        yield Disagreement(
            places=[max((span.fragments for span in spans), key=lambda parts: parts[-1][1] - parts[0][0])],
            sides=(words(one), words(other)),
            cells={(MARKED, NOT_MARKED) if token in marked_a else (NOT_MARKED, MARKED) for token in tokens},
            labels={span.type.casefold() for span in spans},
        )


def _of_links(units: Units, first: Reading, second: Reading, row: Row) -> Iterator[Disagreement]:
    differing: dict[Pair, list[PlacedLink]] = {}
    for link in first.links[row] ^ second.links[row]:
        differing.setdefault((min(link[0], link[2]), max(link[0], link[2])), []).append(link)
    people = [(reading, reading.categories(row)) for reading in (first, second)]
    for pair, links in sorted(differing.items()):
        a, b = (theirs.get(pair, NO_LINK) if reading.places.issuperset(pair) else None for reading, theirs in people)
        yield Disagreement(
            places=[units.places[place][0] for place in pair],
            sides=(a or NOT_MARKED, b or NOT_MARKED),
            cells={(a, b)} if a and b else set(),
            labels={meaning.value for _, meaning, _ in links},
            implied=all((second if link in first.links[row] else first).inference.entails(*link) for link in links),
        )
