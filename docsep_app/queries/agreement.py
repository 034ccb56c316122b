from collections import defaultdict

from django.db.models import Count

from annotation.agreement.report import PairAgreement, compare_annotators
from docsep_app.models import Membership, Work
from docsep_app.queries.records import Record
from docsep_app.queries.work import as_document


class Agreement(Record):
    pairs: list[PairAgreement]
    hidden_documents: int  # left out because the viewer is still annotating them


def agreement(viewer: Membership) -> Agreement:
    works = Work.objects.filter(document__project=viewer.project)
    submitted = works.exclude(submitted_at=None)
    comparable = submitted.values("document").annotate(people=Count("pk")).filter(people__gt=1).values("document")
    blind = works.filter(annotator_id=viewer.user_id, submitted_at=None, document__in=comparable).values("document")
    visible = submitted.filter(document__in=comparable).exclude(document__in=blind)
    by_annotator = defaultdict(list)
    for work in visible.select_related("annotator", "document").order_by("annotator__username"):
        by_annotator[str(work.annotator)].append(as_document(work))
    return Agreement(pairs=compare_annotators(by_annotator, viewer.project.meanings()), hidden_documents=blind.count())
