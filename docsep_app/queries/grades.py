from annotation.agreement.measures import Matches
from annotation.documents import Span
from annotation.grading import Finding, Grade, grade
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


def _gold_for(work: Work) -> Work:
    return work.document.works.get(annotator=None)


def _grade(work: Work, gold: Work, project: Project) -> Grade:
    return grade(as_document(work), as_document(gold), project.plan[work.stage].kind, project.meanings())


def score_of(work: Work, project: Project, gold: Work | None = None) -> Matches:
    answers = gold or _gold_for(work)
    return remembered("score", [work, answers], project.meanings(), lambda: _grade(work, answers, project).matches)


def feedback(work: Work, project: Project) -> Feedback:
    gold, rules = _gold_for(work), project.plan[work.stage]
    graded = _grade(work, gold, project)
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
