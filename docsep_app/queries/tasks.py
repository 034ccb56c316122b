"""What one person should do next in a project, the most pressing first."""

from collections.abc import Iterator
from typing import Literal

from django.db.models import Prefetch

from docsep_app import access
from docsep_app.models import Attempt, Checking, Document, DocumentStatus, Membership, Project, Role
from docsep_app.queries import checks
from docsep_app.queries.assignments import open_to, open_work_of
from docsep_app.queries.qualification import is_test_ready, next_step
from docsep_app.queries.records import Record, WholeList
from docsep_app.queries.tallies import DOCUMENTS, VACANT, Tallies

_SHOWN, _COUNTED = 3, 200

Action = Literal[
    "revise", "continue", "annotate", "practice", "test", "take", "answer", "adjudicate", "settle", "publish",
    "upload", "invite", "assign", "set-up-test", "review-test", "none",
]  # fmt: skip


class Task(Record):
    action: Action
    title: str
    note: str = ""
    target: int = 0  # the work, document, check or stage that the action needs


class Tasks(WholeList):
    results: list[Task]


def tasks(member: Membership) -> Tasks:
    found = [*_annotating(member), *_qualifying(member), *_checking(member)]
    if member.reviews:
        tallies = Tallies.of(member.project)
        found += _adjudicating(member, tallies)
        found += _leading(member.project, tallies) if member.role == Role.ADMIN else ()
    # A reviewer who annotates a document is a poorer judge of it, so that comes last.
    return Tasks(results=sorted(found, key=lambda task: member.reviews and task.action == "take"))


def _annotating(member: Membership) -> Iterator[Task]:
    plan, works = member.project.plan, open_work_of(member)
    waiting = works.order_by()[:_COUNTED].count()
    for work in works.prefetch_related(Prefetch("document", Document.objects.defer("text")))[:_SHOWN]:
        action: Action = "revise" if work.times_returned else "continue" if work.is_started else "annotate"
        note = f"Sent back: {work.comment}" if work.times_returned else plan[work.stage].kind.heading
        yield Task(action=action, title=work.document.title, note=note, target=work.pk)
    if waiting > _SHOWN:
        more = "Many" if waiting == _COUNTED else waiting - _SHOWN
        yield Task(action="none", title=f"{more} more to annotate", note="They are in the project's list.")
    if not waiting and open_to(member).exists():
        yield Task(action="take", title="Take the next document", note="It is yours until you submit or skip it.")


def _qualifying(member: Membership) -> Iterator[Task]:
    for number, stage in enumerate(member.project.plan):
        step, latest, name = next_step(member, number), Attempt.latest_of(member, number), stage.kind.heading
        mark = f"The pass mark is {stage.pass_mark:.0%}."
        scored = f"You scored {latest.score:.1%}. {mark} " if latest and latest.score is not None else ""
        if step == "practice":
            yield Task(
                action=step, title=f"Practice: {name}", note="You then see how you differ from gold.", target=number
            )
        elif step == "test":
            note = f"About {stage.test_size:,} annotations. {mark}"
            yield Task(action=step, title=f"Qualification test: {name}", note=note, target=number)
        elif step == "wait":
            yield Task(action="none", title=f"Qualification test: {name}", note="An admin has yet to set it up.")
        elif step == "barred":
            yield Task(action="none", title=f"Not qualified: {name}", note=f"{scored}An admin can let you try again.")
        elif scored and not member.user.works.real().filter(document__project=member.project, stage=number).exists():
            yield Task(action="none", title=f"Qualified: {name}", note=scored.strip())


def _checking(member: Membership) -> Iterator[Task]:
    for checking in Checking.objects.filter(dataset__project=member.project, outcome=None).order_by("pk"):
        if access.is_still_checking(member.user, checking):
            left = checking.questions.exclude(answers__checker=member.user).count()
            yield Task(
                action="answer", title="Answer what-happens-next questions", note=f"{left:,} to go.", target=checking.pk
            )
        elif member.reviews:
            checked = checks.checked(checking)
            if conflicts := sum(question.outcome is None for question in checked.values()):
                note = f"Answers in conflict: {conflicts:,}."
                yield Task(action="settle", title=f"Settle the {checking}", note=note, target=checking.pk)
            elif member.role == Role.ADMIN and len(checked) == checking.questions.count():
                note = "Make the version without the ambiguous ones."
                yield Task(action="publish", title=f"The {checking} are checked", note=note, target=checking.pk)


def _adjudicating(member: Membership, tallies: Tallies) -> Iterator[Task]:
    ready = (
        member.project.documents.defer("text")
        .filter(status=DocumentStatus.ADJUDICATING.value)
        .order_by("-settled", "pk")
    )
    for document in ready[:_SHOWN]:
        note = member.project.plan[document.settled].kind.heading
        yield Task(action="adjudicate", title=document.title, note=note, target=document.pk)
    if (more := tallies.documents(DocumentStatus.ADJUDICATING) - _SHOWN) > 0:
        yield Task(action="none", title=f"{more:,} more to adjudicate", note="They are in the project's list.")


def _leading(project: Project, tallies: Tallies) -> Iterator[Task]:
    if not tallies.documents():
        yield Task(
            action="upload", title="Upload documents", note="Contracts or articles, with or without annotations."
        )
    if project.memberships.count() == 1:
        yield Task(action="invite", title="Invite annotators", note="Agreement needs two for each document.")
    for number, stage in enumerate(project.plan):
        name = stage.kind.heading
        if stage.qualifying and not is_test_ready(project, number):
            note = f"Nobody can qualify until the test documents hold {stage.test_size:,} annotations."
            yield Task(action="set-up-test", title=f"Set up the test: {name}", note=note, target=number)
        latest = dict(project.attempts.filter(stage=number).order_by("pk").values_list("user", "outcome"))
        failed = [user for user, outcome in latest.items() if outcome == Attempt.Outcome.FAILED]
        if stage.qualifying and (names := [str(m.user) for m in project.memberships.filter(user__in=failed)]):
            yield Task(action="review-test", title=f"Failed the test: {', '.join(names)}", note=name, target=number)
        if not stage.self_service and (vacant := tallies[DOCUMENTS, number, VACANT]):
            yield Task(action="assign", title=f"Documents that need annotators: {vacant:,}", note=name, target=number)
