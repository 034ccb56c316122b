from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from docsep_app.models import Document, GivenAnswer, Membership, Project, Purpose, Work, is_qualified


def with_vacancy(project: Project) -> QuerySet[Document]:
    return project.documents.defer("text").filter(vacancies__gt=0)


def without_history(documents: QuerySet[Document], user_id: int) -> QuerySet[Any]:
    """Those that the person has not had at this stage, and whose gold for it they have not been shown."""
    theirs = Work.objects.filter(document=OuterRef("pk"), annotator_id=user_id)
    seen = theirs.filter(Q(stage__gte=OuterRef("settled")) | ~Q(purpose=Purpose.REAL))
    answered = GivenAnswer.objects.filter(question__document=OuterRef("pk"), checker_id=user_id)
    return documents.exclude(Exists(seen)).exclude(Exists(answered))


def open_to(member: Membership) -> QuerySet[Any]:
    plan = member.project.plan
    stages = [at for at, stage in enumerate(plan) if stage.self_service and is_qualified(member, at)]
    return without_history(with_vacancy(member.project), member.user_id).filter(settled__in=stages)


def open_work_of(member: Membership) -> QuerySet[Work]:
    """The real work that they can go on with. What was sent back comes first, then what was started."""
    stages = [stage for stage in range(len(member.project.plan)) if is_qualified(member, stage)]
    works = Work.objects.real().open().filter(annotator_id=member.user_id, stage__in=stages)
    # With a join, SQLite would go through the project's documents rather than this person's work.
    in_reach = Document.objects.filter(
        pk=OuterRef("document"), project=member.project_id, purpose=Purpose.REAL, settled__gte=OuterRef("stage")
    )
    return works.filter(Exists(in_reach)).order_by("-times_returned", "-is_started", "pk")
