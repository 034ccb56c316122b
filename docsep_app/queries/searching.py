"""Narrows the document list. A search never looks into work that the viewer could not open."""

import re
from typing import Literal

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotation.text import searchable
from docsep_app import access
from docsep_app.models import Membership, Purpose, StoredLink, StoredSpan, Work

SearchIn = Literal["name", "text", "spans", "links"]


def _readable_work(viewer: Membership) -> QuerySet[Work]:
    works = Work.objects.filter(document=OuterRef(OuterRef("pk")), purpose=Purpose.REAL)
    own = Q(annotator_id=viewer.user_id, document__purpose=Purpose.REAL, stage__lte=F("document__settled"))
    return works.filter(own | ~Q(document__in=access.blind_documents(viewer.user_id)) if viewer.reviews else own)


def matching(viewer: Membership, search: str, within: SearchIn) -> Q | Exists:
    # A pattern, because SQLite's LIKE ignores case only in English, and a phrase may run over a line break.
    phrase = r"\s+".join(map(re.escape, search.split()))
    if within == "spans":
        marked = Q(words__contains=searchable(search)) | Q(content__type__iexact=search)
        return Exists(StoredSpan.objects.filter(marked, work__in=_readable_work(viewer)))
    if within == "links":
        return Exists(StoredLink.objects.filter(label__iexact=search, work__in=_readable_work(viewer)))
    return Q(text__iregex=phrase) if within == "text" else Q(name__iregex=phrase) | Q(shown_title__iregex=phrase)
