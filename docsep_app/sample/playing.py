"""Plays the sample annotators and their adjudicator, through the same services that the pages call."""

from annotation.adjudication.differences import Version
from annotation.adjudication.merging import REJECT
from annotation.edits import Annotations
from annotation.stages import on_top_of
from docsep_app.models import Document, Edit, User, Work
from docsep_app.queries.adjudication import comparison
from docsep_app.queries.work import annotations_of
from docsep_app.services import adjudication, submissions
from docsep_app.services.work import replace_annotations


def annotate(work: Work, whole: Annotations, submits: bool = True) -> None:
    """Gives the work the part of `whole` that belongs to its stage."""
    project = work.document.project
    own = on_top_of(annotations_of(work), whole, project.plan[work.stage].kind, project.meanings())
    replace_annotations(work, work.annotator, own, Edit.Origin.IMPORT)
    if submits:
        submissions.submit(work, project.memberships.get(user=work.annotator))


def adjudicate(document: Document, judge: User, intended: Annotations) -> None:
    compared = comparison(document, document.settled)
    at_place = {span.fragments: span.id for span in intended.spans.values()}
    intended_id = {
        item.id: at_place[version.span.fragments]
        for item in compared.spans
        for version in item.versions
        if version.span and version.span.fragments in at_place
    }
    links = {(link.source, link.label, link.target) for link in intended.links.values()}

    def is_intended(version: Version) -> bool:
        if version.span:
            return version.span.fragments in at_place
        drawn = ((intended_id.get(link.source), link.label, intended_id.get(link.target)) for link in version.links)
        return links.issuperset(drawn)

    choices = {
        item.id: next((version.id for version in item.versions if is_intended(version)), REJECT)
        for item in compared.differences
    }
    adjudication.decide(document, document.settled, judge, choices)
    adjudication.make_gold(document, document.settled, judge)
    document.refresh_from_db()
