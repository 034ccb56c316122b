"""Narrows the document list. A search never looks into work that the viewer could not open."""

import re
from typing import Literal

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotation.text import searchable
from docsep_app import access
from docsep_app.models import Membership, Purpose, StoredLink, StoredSpan, Work

SearchIn = Literal["name", "text", "spans", "links"]


def _in_readable_work(viewer: Membership, items: QuerySet[StoredSpan] | QuerySet[StoredLink]) -> Exists:
    """Each subquery refers only to the one around it, or PostgreSQL would read all items for every document."""
    works = Work.objects.filter(
        Exists(items.filter(work=OuterRef("pk"))), document=OuterRef("pk"), purpose=Purpose.REAL
    )
    own = Q(annotator_id=viewer.user_id, document__purpose=Purpose.REAL, stage__lte=F("document__settled"))
    return Exists(
        works.filter(own | ~Q(document__in=access.blind_documents(viewer.user_id)) if viewer.reviews else own)
    )


def matching(viewer: Membership, search: str, within: SearchIn) -> Q | Exists:
    # A pattern, because SQLite's LIKE ignores case only in English, and a phrase may run over a line break.
    phrase = r"\s+".join(map(re.escape, search.split()))
    if within == "spans":
        marked = Q(words__contains=searchable(search)) | Q(content__type__iexact=search)
        return _in_readable_work(viewer, StoredSpan.objects.filter(marked))
    if within == "links":
        return _in_readable_work(viewer, StoredLink.objects.filter(label__iexact=search))
    return Q(text__iregex=phrase) if within == "text" else Q(name__iregex=phrase) | Q(shown_title__iregex=phrase)
