from collections.abc import Sequence

from django.db import transaction

from annotation.agreement.measures import Matches
from annotation.errors import InputError
from annotation.grading import passage_for_test
from docsep_app.models import Attempt, Document, Membership, Project, Purpose, Work
from docsep_app.queries.grades import scores_of
from docsep_app.queries.qualification import exercises, gold_document, next_step
from docsep_app.services.stages import bring_up_to_date, lock_project
from docsep_app.services.tallies import recount

Outcome = Attempt.Outcome


@transaction.atomic
def set_purpose(project: Project, document_ids: Sequence[int], purpose: Purpose, stage: int) -> None:
    """A document serves one purpose at one stage, since each stage shows the gold of those before it."""
    project = lock_project(project.pk)
    qualifies_for = None if purpose == Purpose.REAL else stage
    documents = list(project.documents.filter(pk__in=document_ids))
    if len(documents) < len(set(document_ids)) or stage >= len(project.plan):
        raise InputError("That document or stage is no longer in this project. Reload the page.")
    for document in documents:
        if (document.purpose, document.qualifies_for) != (purpose, qualifies_for):
            _require_free(document, purpose, stage)
            document.works.open().filter(purpose=Purpose.PRACTICE).update(withdrawn=Work.Withdrawn.RELEASED)
            document.purpose, document.qualifies_for = purpose, qualifies_for
            document.save(update_fields=["purpose", "qualifies_for"])
    recount(project, *document_ids)


def _require_free(document: Document, purpose: Purpose, stage: int) -> None:
    if purpose != Purpose.REAL and document.settled <= stage:
        raise InputError(f"{document.title} has no gold for this stage, so there is nothing to compare answers with.")
    if document.works.live().open().exists() or document.works.filter(attempt__outcome=Outcome.RUNNING).exists():
        raise InputError(f"Someone is annotating {document.title} or is being tested on it. Wait until they finish.")
    if purpose != Purpose.REAL and document.checked_questions.filter(checking__outcome=None).exists():
        raise InputError(f"Questions on {document.title} are being checked, and they show its gold.")


@transaction.atomic
def start_next(member: Membership, stage: int) -> Work:
    """The next practice document or, once those are done, the next part of the test."""
    project = member.project = lock_project(member.project_id)
    step = next_step(member, stage) if stage < len(project.plan) else None
    if step == "practice":
        done = Work.objects.submitted().filter(annotator=member.user, stage=stage, purpose=Purpose.PRACTICE)
        document = exercises(project, stage, Purpose.PRACTICE).exclude(works__in=done)[0]
        work, _ = document.works.update_or_create(
            annotator=member.user, stage=stage, purpose=Purpose.PRACTICE, defaults={"withdrawn": ""}
        )
        bring_up_to_date([work], project)
        return work
    if step != "test":
        raise InputError("There is no practice or test for you to take at this stage.")
    attempt = Attempt.latest_of(member, stage)
    if attempt is None or attempt.outcome != Outcome.RUNNING:
        attempt = _start_test(member, stage)
    return attempt.works.open().earliest("pk")


def _start_test(member: Membership, stage: int) -> Attempt:
    """Takes documents that the person has not met before first, and ends at the sentence that completes the test."""
    project, rules = member.project, member.project.plan[stage]
    attempt = Attempt.objects.create(project=project, user=member.user, stage=stage, outcome=Outcome.RUNNING)
    met = list(member.user.works.filter(document__project=project).values_list("document", flat=True))
    for document in sorted(exercises(project, stage, Purpose.TEST), key=lambda document: met.count(document.pk)):
        if (wanted := rules.test_size - attempt.annotations) > 0:
            length, count = passage_for_test(gold_document(document), rules.kind, project.meanings(), wanted)
            attempt.annotations += count
            fields = {"annotator": member.user, "stage": stage, "purpose": Purpose.TEST, "length": length}
            bring_up_to_date([attempt.works.create(document=document, **fields)], project)
    attempt.save()
    return attempt


def mark_attempt(attempt: Attempt) -> None:
    """Only a whole test gets a score, so that no part of it can be probed."""
    if attempt.works.open().exists():
        return
    project = attempt.project
    attempt.score = sum(scores_of(list(attempt.works.all()), project).values(), Matches()).f1 or 0
    attempt.outcome = Outcome.PASSED if attempt.score >= project.plan[attempt.stage].pass_mark else Outcome.FAILED
    attempt.save()


@transaction.atomic
def rule(member: Membership, stage: int, outcome: Attempt.Outcome) -> None:
    project = lock_project(member.project_id)
    if stage >= len(project.plan):
        raise InputError("This project has no such stage.")
    call_off_tests(member, [stage])
    Attempt.objects.create(project=project, user_id=member.user_id, stage=stage, outcome=outcome)


def call_off_tests(member: Membership, stages: Sequence[int]) -> None:
    running = member.project.attempts.filter(user_id=member.user_id, stage__in=stages, outcome=Outcome.RUNNING)
    Work.objects.open().filter(attempt__in=running).update(withdrawn=Work.Withdrawn.RELEASED)
    running.update(outcome=Outcome.REVOKED)
