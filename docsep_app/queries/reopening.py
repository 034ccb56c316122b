from collections.abc import Sequence

from django.db.models import Count

from annotation.questions.folder import read_documents
from annotation.stages import layer_of_meaning
from docsep_app.models import Decision, Document, Job, Project, StoredLink, Work


def dependents(project: Project, documents: Sequence[Document], stage: int) -> list[str]:
    """What was built on the gold of a stage of these documents, and what reopening it does to each."""
    lines, meanings = [], project.meanings()
    gold = StoredLink.objects.filter(work__document__in=documents, work__annotator=None)
    labels = list(gold.values_list("label").annotate(Count("pk")))
    for number, later in list(enumerate(project.plan))[stage + 1 :]:
        works = Work.objects.live().filter(document__in=documents, stage=number)
        heading = later.kind.heading
        for fate, some in (("paused", works.open()), ("kept, to be adjudicated again", works.submitted())):
            if people := sorted(set(some.values_list("annotator__username", flat=True))):
                lines.append(f"{heading}: the work of {', '.join(people)} is {fate}.")
        if decisions := Decision.objects.filter(document__in=documents, stage=number).count():
            lines.append(f"{heading}: the adjudicator's decisions ({decisions:,}) are kept.")
        if links := sum(count for label, count in labels if layer_of_meaning(meanings[label]) in later.kind.layers):
            lines.append(
                f"{heading}: the links in gold ({links:,}) follow their spans, and go with one that is removed."
            )
    names = {document.name for document in documents}
    for dataset in project.datasets.filter(job__status=Job.Status.FINISHED).select_related("job").order_by("number"):
        if any(record.id in names for record in read_documents(dataset.folder)):
            lines.append(f"{dataset} holds this gold. It stays as it is, and so do the models trained on it.")
    if any(document.settled == len(project.plan) for document in documents):
        lines.append("New datasets leave a document out until all of its stages are closed again.")
    return lines
