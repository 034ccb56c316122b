from typing import Any

from django.db.models import Case, Count, Exists, IntegerField, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from docsep_app import access
from docsep_app.models import Document, GivenAnswer, Membership, Project, Purpose, Work, is_qualified
from docsep_app.models.work import Works


def count_per_document(works: Works) -> Coalesce:
    counted = works.filter(document=OuterRef("pk")).values("document").annotate(number=Count("pk"))
    return Coalesce(Subquery(counted.values("number")), 0)


def with_vacancies(project: Project) -> QuerySet[Any]:
    """Each document, with how many more people its current stage asks for."""
    asked = (When(settled=at, purpose=Purpose.REAL, then=stage.annotators) for at, stage in enumerate(project.plan))
    wanted = Case(*asked, default=0, output_field=IntegerField())
    return project.documents.defer("text").annotate(vacancies=wanted - count_per_document(Work.objects.current()))


def with_vacancy(project: Project) -> QuerySet[Any]:
    return with_vacancies(project).filter(vacancies__gt=0)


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


def open_work_of(member: Membership) -> list[Work]:
    """What was sent back comes first, then what was started."""
    works = Work.objects.open().filter(document__project_id=member.project_id, annotator_id=member.user_id)
    ordered = works.select_related("document").defer("document__text").order_by("-times_returned", "-is_started", "pk")
    return list(filter(access.is_in_reach, ordered))
