from django.db import transaction

from annotation.errors import InputError
from docsep_app.models import Document, Edit
from docsep_app.services.stages import lock_document
from docsep_app.services.tallies import forget


@transaction.atomic
def delete_document(document: Document) -> None:
    """Only a document that holds nothing but what was uploaded."""
    document = lock_document(document)
    list(document.works.select_for_update())
    edited = Edit.objects.filter(work__document=document, origin__in=[Edit.Origin.EDITOR, Edit.Origin.ADJUDICATION])
    used = (edited, document.decisions, document.checked_questions, document.works.exclude(attempt=None))
    if any(rows.exists() for rows in used):
        raise InputError("People have worked on this document, and that work would be lost.")
    forget(document.project, document)
    document.delete()
