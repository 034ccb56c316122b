"""What people's answers say about a dataset's questions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from annotation.agreement.measures import Confusion, Measure, Tally, measure

SEVERAL = -1  # the verdict that more than one option is right


@dataclass(frozen=True)
class Answer:
    choice: int
    several: bool


@dataclass(frozen=True)
class Checked:
    """A question that both people have answered."""

    document: str
    key: int
    answers: tuple[Answer, Answer]
    verdict: int | None  # the adjudicator's

    @property
    def in_conflict(self) -> bool:
        first, second = self.answers
        return first != second and not (first.several and second.several)

    @property
    def outcome(self) -> int | None:
        """An option, SEVERAL, or None while a conflict is open."""
        if self.in_conflict:
            return self.verdict
        return SEVERAL if self.answers[0].several else self.answers[0].choice


def question_agreement(checked: Sequence[Checked]) -> Measure:
    by_document: dict[str, Confusion] = defaultdict(Counter)
    for question in checked:
        first, second = (chr(ord("A") + answer.choice) for answer in question.answers)
        by_document[question.document][first, second] += 1
    return measure([Tally(confusion, document=name) for name, confusion in by_document.items()], "questions")
