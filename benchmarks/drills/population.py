"""Fills the database that the environment names with a campaign, and prints who can work in it.

python -m benchmarks.drills.population DOCUMENTS ANNOTATORS

Each document has two annotators. A third are gold, a third are being annotated, and a third are unassigned.
"""

import sys
from uuid import uuid4

from benchmarks.drills.campaign import TEXT, Campaign, Login, marking
from docsep_app.cli.server import start_django

_AT_ONCE = 1500
_SPANS_IN_FINISHED_WORK = 5


def populate(documents: int, annotators: int) -> Campaign:
    from django.db import connection, transaction
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from docsep_app.maintenance.upgrading import migrate
    from docsep_app.models import Role, User, Work
    from docsep_app.services.projects import create_project
    from docsep_app.services.tallies import count_afresh

    def login(user: User) -> Login:
        client.force_login(user)
        work = Work.objects.open().filter(annotator=user).values_list("pk", flat=True).first()
        return Login(session=client.cookies.pop("docsep_session").value, work=work or 0)

    migrate()
    client, admin = Client(SERVER_NAME="localhost"), User.objects.create_user("admin", is_staff=True)
    project = create_project(admin, "Drill").project
    people = [User.objects.create_user(f"annotator-{number}") for number in range(annotators)]
    with transaction.atomic():
        for person in people:
            project.memberships.create(user=person, role=Role.ANNOTATOR)
        for start in range(0, documents, _AT_ONCE):
            _add_documents(project.pk, range(start, min(documents, start + _AT_ONCE)), [person.pk for person in people])
    count_afresh(project.pk)
    if connection.vendor == "postgresql":  # as autovacuum would have, while the project grew
        connection.cursor().execute("VACUUM ANALYZE")
    campaign = Campaign(project=project.pk, admin=login(admin), annotators=list(map(login, people)))
    for page, (visitor, paths) in campaign.pages.items():
        client.cookies["docsep_session"] = visitor.session
        with CaptureQueriesContext(connection) as queries:
            assert all(client.get(path).status_code == 200 for path in paths)
        campaign.queries[page] = len(queries)
    return campaign


def _add_documents(project: int, numbers: range, people: list[int]) -> None:
    """In bulk, since importing 45,000 documents one by one would take most of the drill's time."""
    from django.utils import timezone

    from docsep_app.models import Document, Edit, StoredSpan, Work

    documents = Document.objects.bulk_create(
        Document(
            project_id=project,
            name=f"deal-{n}",
            text=TEXT,
            words=len(TEXT.split()),
            settled=n % 3 == 0,
            reached=n % 3 == 0,
        )
        for n in numbers
    )
    works = []
    for number, document in zip(numbers, documents, strict=True):
        pair = [people[(number // 3 * 2 + place) % len(people)] for place in (0, 1)]
        if number % 3 == 0:
            works += [
                Work(
                    document=document,
                    annotator_id=person,
                    revision=1,
                    is_started=True,
                    seconds=60,
                    submitted_at=timezone.now(),
                )
                for person in pair
            ]
            works.append(Work(document=document, revision=1))
        elif number % 3 == 1:
            works += [Work(document=document, annotator_id=person) for person in pair]
    finished = [work for work in Work.objects.bulk_create(works) if work.revision]
    changes = [marking(number) for number in range(_SPANS_IN_FINISHED_WORK)]
    Edit.objects.bulk_create(
        Edit(work=work, key=uuid4(), revision=1, origin="import", changes=changes) for work in finished
    )
    StoredSpan.objects.bulk_create(
        StoredSpan(work=work, key=change["after"]["id"], words=change["quote"], content=change["after"])
        for work in finished
        for change in changes
    )


if __name__ == "__main__":
    start_django()
    print(populate(*map(int, sys.argv[1:])).model_dump_json())
