import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from docsep_app.models import Decision, Document, Project, Work


@pytest.mark.django_db(transaction=True)
def test_a_project_from_before_stages_opens_with_one():
    before = MigrationExecutor(connection).migrate([("docsep_app", "0002_editor")]).apps

    def create(model, **fields):
        return before.get_model("docsep_app", model).objects.create(**fields)

    project = create("Project", name="Old", schema={})
    ana, gone = (create("User", username=name) for name in ("ana", "gone"))
    create("Membership", project=project, user=ana, role="annotator")
    done, busy = (create("Document", project=project, name=name, words=1, text="Text") for name in ("done", "busy"))
    for document, annotator in ((done, None), (done, gone), (busy, None), (busy, ana)):
        create("Work", document=document, annotator=annotator, revision=1)
    create("Decision", document=done, item="item", choice="0123456789012345", author=ana)

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert [stage.kind for stage in Project.objects.get().plan] == ["all"]
    assert set(Document.objects.values_list("name", "settled", "reached")) == {("done", 1, 1), ("busy", 0, 1)}
    assert set(Work.objects.real().values_list("annotator__username", "withdrawn")) == {
        ("ana", ""),
        ("gone", "released"),
    }
    assert Decision.objects.get().choice == "0123456789012345"
