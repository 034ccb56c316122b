from collections.abc import Mapping

from django.db import transaction

from annotation.adjudication.merging import merge
from docsep_app.models import Decision, Document, Edit, User, Work
from docsep_app.queries import adjudication
from docsep_app.services.work import replace_annotations


@transaction.atomic
def decide(document: Document, author: User, choices: Mapping[str, str | None]) -> None:
    """`None` takes a decision back."""
    adjudication.require_ready(document)
    document.decisions.filter(item__in=[item for item, choice in choices.items() if choice is None]).delete()
    Decision.objects.bulk_create(
        (
            Decision(document=document, item=item, choice=choice, author=author)
            for item, choice in choices.items()
            if choice
        ),
        update_conflicts=True,
        unique_fields=["document", "item"],
        update_fields=["choice", "author", "decided_at"],
    )


@transaction.atomic
def make_gold(document: Document, author: User) -> Work:
    list(document.works.select_for_update())
    _, compared = adjudication.comparison(document)
    merged = merge(compared, adjudication.decisions(document))
    gold, _ = Work.objects.get_or_create(document=document, annotator=None)
    replace_annotations(gold, author, merged, Edit.Origin.ADJUDICATION)
    return gold
