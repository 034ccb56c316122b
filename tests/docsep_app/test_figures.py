"""Agreement and scores against gold, for which many works are read at once."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from docsep_app.models import Document, Work
from docsep_app.queries import remembering
from docsep_app.queries.work import as_document, as_documents
from docsep_app.services.tallies import count_afresh
from docsep_app.services.uploaded_work import import_document
from tests.builders import annotate
from tests.docsep_app.conftest import add_link, add_span

WORDS = ["order", "pack", "ship", "bill", "pay"]


def add_settled(cast, numbers):
    """Gold and Ana mark every word, and Ben the first `number`."""
    for number in numbers:
        for owner, marked in ((cast.ana.user, WORDS), (cast.ben.user, WORDS[:number]), ("gold", WORDS)):
            document = annotate(f"{' '.join(WORDS)} {number}", ",".join(marked), name=f"order-{number}")
            import_document(cast.project, cast.admin.user, document, owner)


def test_each_document_keeps_its_own_figures_across_batches_and_when_remembered(cast, monkeypatch):
    monkeypatch.setattr(remembering, "_GROUPS_AT_ONCE", 2)
    for numbers in ([2], [0, 1, 3, 4, 5]):
        add_settled(cast, numbers)
        agreement, progress = (
            cast.admin.get(f"{cast.at_project}/{page}/").json() for page in ("agreement", "progress")
        )
    expected = pytest.approx({f"order-{number}": 2 * number / (5 + number) for number in range(6)})
    assert {row["title"]: row["rows"]["events"]["f1"] for row in agreement["documents"]} == expected
    assert {row["title"]: row["score"] for row in progress["people"][1]["submissions"]} == expected


@pytest.mark.parametrize("page", ["agreement", "progress"])
def test_more_documents_take_no_more_queries(cast, page):
    counts = []
    for numbers in ([1], [2, 3, 4, 5]):
        add_settled(cast, numbers)
        with CaptureQueriesContext(connection) as queries:
            assert cast.admin.get(f"{cast.at_project}/{page}/").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_agreement_covers_more_documents_than_sqlite_allows_terms_in_a_condition(cast):
    documents = Document.objects.bulk_create(
        Document(project=cast.project, name=n, text="Pay.", words=1) for n in range(1100)
    )
    Work.objects.bulk_create(
        Work(document=document, annotator=person.user, submitted_at=timezone.now())
        for document in documents
        for person in (cast.ana, cast.ben)
    )
    count_afresh(cast.project.pk)
    assert len(cast.admin.get(f"{cast.at_project}/agreement/").json()["documents"]) == 1100


def test_works_read_together_are_as_when_read_alone_even_if_one_is_edited_meanwhile(cast):
    add_settled(cast, [0, 3])
    cast.ben.edit(add_span("pay"), add_span("ship"), add_link("pay", "Before", "ship"))
    Work.objects.filter(pk=cast.ben.work).update(length=26)
    works = list(Work.objects.all())
    cast.ana.edit(add_span("pay"))
    assert as_documents(works) == {work.pk: as_document(work) for work in Work.objects.all()}
    assert {work.pk: work.revision for work in works} == dict(Work.objects.values_list("pk", "revision"))
