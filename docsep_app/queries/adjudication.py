from dataclasses import replace
from string import ascii_uppercase

from django.utils.crypto import salted_hmac
from pydantic import TypeAdapter

from annotation.adjudication.differences import Comparison, Item, compare
from annotation.adjudication.merging import Choice, Merged, by_majority, in_force
from annotation.documents import Link
from annotation.errors import InputError
from annotation.meanings import Meaning, MeaningTable
from annotation.schema import Schema
from annotation.stages import Layer, StageKind
from docsep_app.models import Document, Work
from docsep_app.queries.records import Record
from docsep_app.queries.work import as_document, gold_of, meanings_by_label, sentences_of

CHOICE: TypeAdapter[Choice] = TypeAdapter(Choice)
MERGED = TypeAdapter(Merged)


class Adjudication(Record):
    project: int
    title: str
    text: str
    sentences: list[int]
    provenance: str
    types: Schema
    meanings: dict[str, Meaning]
    stage: int
    kind: StageKind
    layers: list[Layer]
    is_last: bool
    may_decide: bool
    annotators: list[str]
    wanted: int  # how many annotators the stage asks for
    returnable: dict[str, int]  # by annotator: their work, where it can be sent back
    spans: list[Item]
    links: list[Item]
    given_links: list[Link]
    votes: dict[str, str]  # by item: what the majority has, where the stage goes by that
    decisions: dict[str, Choice]
    gold: int | None  # where it already covers this stage


def open_stage(document: Document) -> int:
    """The stage that can be decided. Nothing is built on the last one, so that stays open to corrections."""
    return min(document.settled, len(document.project.plan) - 1)


def submitted_work(document: Document, stage: int) -> dict[str, Work]:
    works = document.works.live().filter(stage=stage).select_related("annotator").order_by("annotator__username")
    return {str(work.annotator): work for work in works.submitted()}


def require_ready(document: Document, stage: int) -> None:
    if stage > open_stage(document):
        raise InputError("This document has not reached that stage, or an earlier one was reopened.")
    if document.works.live().open().filter(stage=stage).exists():
        raise InputError("This document cannot be adjudicated yet: not everyone has submitted their work.")
    if not submitted_work(document, stage):
        raise InputError("Nobody has annotated this document at this stage, so there is nothing to adjudicate.")


def comparison(document: Document, stage: int, meanings: MeaningTable | None = None) -> Comparison:
    work = {name: as_document(theirs) for name, theirs in submitted_work(document, stage).items()}
    return compare(work, meanings or document.project.meanings(), document.project.plan[stage].kind)


def decisions(document: Document, stage: int) -> dict[str, Choice]:
    rows = document.decisions.filter(stage=stage).values_list("item", "choice")
    return {item: CHOICE.validate_python(choice) for item, choice in rows}


def votes(document: Document, stage: int, compared: Comparison) -> dict[str, str]:
    return by_majority(compared) if document.project.plan[stage].merging == "majority" else {}


def earlier_merge(document: Document, stage: int) -> Merged | None:
    settlement = document.settlements.filter(stage=stage).first()
    return MERGED.validate_python(settlement.merged) if settlement else None


def _aliases(document: Document, stage: int, names: list[str]) -> dict[str, str]:
    """Dealt afresh for each document, so that a letter says nothing about who it is."""
    dealt = sorted(names, key=lambda name: salted_hmac("docsep alias", f"{document.pk} {stage} {name}").digest())
    return {name: f"Annotator {ascii_uppercase[at % 26]}{at // 26 or ''}" for at, name in enumerate(dealt)}


def _renamed(item: Item, shown: dict[str, str]) -> Item:
    versions = [
        replace(
            v, annotators=sorted(shown[n] for n in v.annotators), implied_for=sorted(shown[n] for n in v.implied_for)
        )
        for v in item.versions
    ]
    return replace(item, versions=sorted(versions, key=lambda version: version.annotators))


def detail(document: Document, stage: int | None, viewer_id: int) -> Adjudication:
    stage = open_stage(document) if stage is None else stage
    require_ready(document, stage)
    rules, schema = document.project.plan[stage], Schema.model_validate(document.project.schema)
    compared, gold = comparison(document, stage), gold_of(document)
    names = compared.annotators
    shown = _aliases(document, stage, names) if rules.hide_names else dict(zip(names, names, strict=True))
    returnable = submitted_work(document, stage) if stage == document.settled else {}
    return Adjudication(
        project=document.project_id,
        title=document.title,
        text=document.text,
        sentences=sentences_of(document),
        provenance=document.provenance,
        types=schema,
        meanings=meanings_by_label(schema),
        stage=stage,
        kind=rules.kind,
        layers=list(rules.kind.layers),
        is_last=stage == len(document.project.plan) - 1,
        may_decide=stage == open_stage(document),
        annotators=sorted(shown.values()),
        wanted=rules.annotators,
        returnable=dict(sorted((shown[name], w.pk) for name, w in returnable.items() if w.annotator_id != viewer_id)),
        spans=[_renamed(item, shown) for item in compared.spans],
        links=[_renamed(item, shown) for item in compared.links],
        given_links=compared.given_links,
        votes=votes(document, stage, compared),
        decisions=in_force(compared, decisions(document, stage)),
        gold=gold.pk if gold and stage < document.reached else None,
    )
