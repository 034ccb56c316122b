from collections.abc import Sequence

from annotation.agreement.measures import Matches
from annotation.documents import Document, Span
from annotation.grading import Finding, grade
from annotation.schema import Schema
from annotation.stages import StageKind, without_notes
from docsep_app.models import Project, Purpose, Work
from docsep_app.queries.records import Record
from docsep_app.queries.remembering import remembered
from docsep_app.queries.work import annotations_of, as_document, sentences_of


class Feedback(Record):
    project: int
    title: str
    provenance: str
    annotator: str
    stage: StageKind
    stage_number: int
    purpose: Purpose
    text: str
    sentences: list[int]
    types: Schema
    gold_spans: list[Span]
    score: float | None
    pass_mark: float
    matches: Matches
    findings: list[Finding]


def scores_of(works: Sequence[Work], project: Project) -> dict[Work, Matches]:
    """Against gold, for those whose document has some."""
    golds = Work.objects.filter(document__in={work.document_id for work in works}, annotator=None)
    by_document, meanings = {gold.document_id: gold for gold in golds}, project.meanings()
    pairs = {work: (work, gold) for work in works if (gold := by_document.get(work.document_id))}

    def score(read: dict[Work, Document]) -> Matches:
        (work, own), (_, gold) = read.items()
        return grade(own, gold, project.plan[work.stage].kind, meanings).matches

    return dict(zip(pairs, remembered("score", list(pairs.values()), meanings, score), strict=True))


def feedback(work: Work, project: Project) -> Feedback:
    gold, rules = work.document.works.get(annotator=None), project.plan[work.stage]
    graded = grade(as_document(work), as_document(gold), rules.kind, project.meanings())
    return Feedback(
        project=project.pk,
        title=work.document.title,
        provenance=work.document.provenance,
        annotator=str(work.annotator),
        stage=rules.kind,
        stage_number=work.stage,
        purpose=Purpose(work.purpose),
        text=work.document.text,
        sentences=sentences_of(work.document),
        types=Schema.model_validate(project.schema),
        gold_spans=list(without_notes(annotations_of(gold)).spans.values()),
        score=graded.matches.f1,
        pass_mark=rules.pass_mark,
        matches=graded.matches,
        findings=graded.findings,
    )
