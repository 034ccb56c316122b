"""Makes the table."""

from collections.abc import Mapping, Sequence
from itertools import compress
from statistics import fmean

import numpy as np

from annotation.questions.records import CheckSummary, Manifest
from modeling.catalog import find_model
from modeling.evaluation.accuracy import difference_interval, interval
from modeling.leaderboard.contenders import AnswerSheet, Contender, scopes_of
from modeling.leaderboard.records import (
    Deficit,
    Leaderboard,
    QuestionScope,
    RankedModel,
    Slice,
    UnrankedModel,
    Yardstick,
)
from modeling.leaderboard.significance import holm, paired_p
from modeling.leaderboard.traits import LENGTHS, LINK_KINDS, Traits


def rank(
    contenders: list[Contender],
    sheet: AnswerSheet,
    traits: Mapping[str, Traits],
    manifest: Manifest | None,
    checks: Sequence[CheckSummary] = (),
) -> Leaderboard:
    """A question counts by the share of seeds that got it right. `checks` add to the manifest's."""
    hits = {key: right.mean(axis=0) for key, right in sheet.right.items()}
    best, *others = sorted(sheet.contenders, key=lambda c: (-hits[c.key].sum(), c.model, c.detail))
    differences = [(hits[other.key] - hits[best.key]).tolist() for other in others]
    p_values = [paired_p(sheet.documents, own) for own in differences]
    deficits = [
        Deficit(difference=fmean(own), interval=difference_interval(sheet.documents, own), p=p, adjusted_p=adjusted)
        for own, p, adjusted in zip(differences, p_values, holm(p_values), strict=True)
    ]
    rows = [_row(c, sheet, deficit) for c, deficit in zip([best, *others], [None, *deficits], strict=True)]
    if traits:
        lengths, links = zip(*(traits[question] for question in sheet.ids), strict=True)
        for row in rows:
            row.by_length = _slices(LENGTHS, lengths, sheet.documents, hits[row.key].tolist())
            row.by_link = _slices(LINK_KINDS, links, sheet.documents, hits[row.key].tolist())
    return Leaderboard(
        dataset_digest=best.runs[0].record.dataset_digest,
        scope=sheet.scope,
        scopes=scopes_of(contenders),
        questions=len(sheet.ids),
        documents=len(set(sheet.documents)),
        rows=rows,
        unranked=[UnrankedModel(model=c.model, detail=c.detail) for c in contenders if c.key not in hits],
        rules=_rules(manifest, sheet.scope) if manifest else [],
        people=[_people(check) for check in (*(manifest.checks if manifest else ()), *checks)],
    )


def _row(contender: Contender, sheet: AnswerSheet, deficit: Deficit | None) -> RankedModel:
    right, runs = sheet.right[contender.key], [run for seed in sheet.runs[contender.key] for run in seed]
    return RankedModel(
        key=contender.key,
        model=contender.model,
        detail=contender.detail,
        family=find_model(contender.model).family,
        runs=[run.name for run in runs],
        seeds=len(right),
        accuracy=float(right.mean()),
        interval=interval(sheet.documents, right.mean(axis=0).tolist()),
        seed_deviation=float(np.std(right.mean(axis=1), ddof=1)) if len(right) > 1 else None,
        against_best=deficit,
        training_seconds=fmean(run.record.training_seconds for run in runs),
        unreadable=float(sheet.unreadable[contender.key].mean()),
        by_length=[],
        by_link=[],
    )


def _slices(names: Sequence[str], kinds: Sequence[str], documents: list[str], hits: list[float]) -> list[Slice]:
    slices = []
    for name in names:
        inside = [kind == name for kind in kinds]
        if own := list(compress(hits, inside)):
            span = interval(list(compress(documents, inside)), own)
            slices.append(Slice(name=name, questions=len(own), accuracy=fmean(own), interval=span))
    return slices


def _rules(manifest: Manifest, scope: QuestionScope) -> list[Yardstick]:
    audits = [(manifest.fold_audit or [manifest.audit["test"]])[fold - 1] for fold in scope.folds]
    sizes = [audit.questions for audit in audits]
    rules = (
        Yardstick(name=name, accuracy=fmean([audit.rules[name] for audit in audits], sizes), questions=sum(sizes))
        for name in audits[0].rules
    )
    return sorted(rules, key=lambda rule: -rule.accuracy)


def _people(check: CheckSummary) -> Yardstick:
    return Yardstick(name=f"People, on {check.split} questions", accuracy=check.accuracy, questions=check.checked)
