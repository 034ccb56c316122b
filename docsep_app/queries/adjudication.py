from annotation.adjudication.differences import Comparison, Item, compare
from annotation.errors import InputError
from annotation.schema import Schema
from docsep_app.models import Document
from docsep_app.queries.records import Record
from docsep_app.queries.work import as_document, awaited_work, sentences_of


class Adjudication(Record):
    project: int
    title: str
    text: str
    sentences: list[int]
    provenance: str
    types: Schema
    annotators: list[str]
    spans: list[Item]  # those agreed on too, since links refer to them
    links: list[Item]  # only the differences
    agreed_links: int
    decisions: dict[str, str]
    gold: int | None


def require_ready(document: Document) -> None:
    if waiting := list(awaited_work().filter(document=document).values_list("annotator__username", flat=True)):
        raise InputError(f"This document cannot be adjudicated yet. Still to submit: {', '.join(sorted(waiting))}.")
    if not document.works.exclude(submitted_at=None).exists():
        raise InputError("Nobody has annotated this document yet, so there is nothing to adjudicate.")


def comparison(document: Document) -> tuple[list[str], Comparison]:
    require_ready(document)
    submitted = document.works.exclude(submitted_at=None).select_related("annotator").order_by("annotator__username")
    work = {str(work.annotator): as_document(work) for work in submitted}
    return list(work), compare(work, document.project.meanings())


def decisions(document: Document) -> dict[str, str]:
    return dict(document.decisions.values_list("item", "choice"))


def detail(document: Document) -> Adjudication:
    annotators, compared = comparison(document)
    current = {item.id for item in compared.differences}
    return Adjudication(
        project=document.project_id,
        title=document.title,
        text=document.text,
        sentences=sentences_of(document),
        provenance=document.provenance,
        types=Schema.model_validate(document.project.schema),
        annotators=annotators,
        spans=compared.spans,
        links=[item for item in compared.links if item.issue],
        agreed_links=sum(not item.issue for item in compared.links),
        decisions={item: choice for item, choice in decisions(document).items() if item in current},
        gold=document.works.filter(annotator=None).values_list("pk", flat=True).first(),
    )
