"""The dataset card. Its front matter tells the Hugging Face `datasets` library how to read the files."""

import re
from collections.abc import Iterable, Iterator, Sequence

import yaml

from annotation.questions.audit import rule_names
from annotation.questions.columns import RECORD_TYPES, columns_of
from annotation.questions.records import CheckSummary, CorpusCounts, Manifest
from annotation.questions.settings import SPLITS, Split

_LICENCES_LISTED = 20


def dataset_card(manifest: Manifest, suffix: str) -> str:
    options, splits = manifest.options, [split for split in SPLITS if manifest.counts[split]]
    settings = options.model_dump(mode="json") | {
        "sentence_gap": options.gap,
        "kept earlier splits": manifest.kept_splits,
    }
    sections = [
        f"---\n{yaml.safe_dump(_front_matter(splits, suffix), sort_keys=False)}---",
        f"# {_as_text(manifest.background.credits.title) or 'What happens next: a DocSEP dataset'}",
        f"Each question gives a chain of {options.context_length} events in a document and asks which of "
        f"{options.options} others comes next. It was built from {manifest.source_documents:,} annotated documents "
        f"with the `{options.recipe}` recipe and seed {options.seed}.",
        *_origins(manifest),
        *_labels(manifest),
        "## Statistics",
        _table(["", *splits], _statistics(manifest, splits)),
        *(["## Checks"] if manifest.checks else []),
        *map(_describe_check, manifest.checks),
        *_audit(manifest, splits),
        "## Settings",
        _table(["Setting", "Value"], ([name, str(value)] for name, value in settings.items())),
        "## Files",
        f"- `train.{suffix}`, `validation.{suffix}`, `test.{suffix}`: questions, as event ids with the index of the "
        "answer. `justification` names the links that make it right, and says why each distractor is wrong.\n"
        f"- `documents.{suffix}`: texts with their events, times and origin. Offsets are code points, end exclusive.\n"
        f"- `graphs.{suffix}`: gold links.\n"
        "- `manifest.json`: all of these figures, and why some documents gave no questions.",
        "Justifications and gold links give the answers away: never show them to a model that is being scored. "
        '`datasets.load_dataset(FOLDER)` reads the questions; add `"documents"` or `"graphs"` for the others.',
        f"Digest: `{manifest.digest}`",
    ]
    return "\n\n".join(sections) + "\n"


def _front_matter(splits: list[Split], suffix: str) -> dict[str, object]:
    configs: dict[str, Sequence[str]] = {"default": splits, "documents": ["documents"], "graphs": ["graphs"]}
    return {
        "task_categories": ["multiple-choice"],
        "configs": [
            {"config_name": name, "data_files": [{"split": stem, "path": f"{stem}.{suffix}"} for stem in stems]}
            for name, stems in configs.items()
        ],
        "dataset_info": [
            {"config_name": name, "features": columns_of(RECORD_TYPES[name.replace("default", "train")])}
            for name in configs
        ],
    }


def _origins(manifest: Manifest) -> Iterator[str]:
    credits = manifest.background.credits
    yield "## Sources and licences"
    yield from [_as_text(note) for note in (credits.sources, *manifest.provenance) if note] or ["No source was stated."]
    if credits.licence:
        yield f"Licence: {_as_text(credits.licence)}"
    stated = list(manifest.licences.items())[:_LICENCES_LISTED]
    yield _table(
        ["The document's own licence", "Documents"], ([_as_text(n) or "Not stated", f"{c:,}"] for n, c in stated)
    )
    yield "Each document's `origin` has its own title, address, licence and credit, where they are known."


def _labels(manifest: Manifest) -> Iterator[str]:
    background = manifest.background
    yield "## Labels"
    yield f"Labelled by: {_as_text(background.credits.labelled_by) or 'not stated, beyond what the sources say.'}"
    yield from map(_as_text, background.labelling)
    if not background.agreement:
        yield "Agreement between annotators was not measured for this dataset."
        return
    yield "Agreement before adjudication, pooled over the source documents that several annotators finished:"
    rows = ([row.name, _kappa(row.kappa), f"{row.units:,} {row.unit}"] for row in background.agreement)
    yield _table(["", "Cohen's kappa", "Units"], rows)


def _statistics(manifest: Manifest, splits: list[Split]) -> Iterator[list[str]]:
    audits = [manifest.audit[split] for split in splits]
    yield ["Questions", *(f"{audit.questions:,}" for audit in audits)]
    for name in CorpusCounts.model_fields if manifest.statistics else ():
        yield [name.replace("_", " ").capitalize(), *(f"{getattr(manifest.statistics[s], name):,}" for s in splits)]
    yield ["Mean words that a question's chain spans", *(f"{audit.mean_extent or 0:.1f}" for audit in audits)]
    yield ["Questions whose chain is in text order", *(f"{audit.in_text_order:.1%}" for audit in audits)]
    yield ["Questions with a distractor of unknown order", *(f"{audit.unordered:.1%}" for audit in audits)]


def _audit(manifest: Manifest, splits: list[Split]) -> Iterator[str]:
    audits = {str(split): manifest.audit[split] for split in splits}
    audits |= {f"fold {number}": audit for number, audit in enumerate(manifest.fold_audit, start=1) if audit.questions}
    yield "## Shortcut audit"
    yield f"The accuracy of rules that do not read the text. Chance is {1 / manifest.options.options:.0%}."
    rules = rule_names(manifest.options.options)
    yield _table(["Rule", *audits], ([rule, *(f"{a.rules[rule]:.1%}" for a in audits.values())] for rule in rules))
    if manifest.fold_audit:
        yield "The split files are those of fold 1. A document's `folds` gives its split in each fold."


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---", *["---:"] * (len(head) - 1)], *rows))


def _kappa(kappa: float | None) -> str:
    return "undefined" if kappa is None else f"{kappa:.3f}"


def _describe_check(check: CheckSummary) -> str:
    kappa = _kappa(check.kappa)
    return (
        f"Two checkers each answered {check.checked:,} {check.split} questions of version "
        f"`{check.parent_digest[:12]}` without the key: accuracy {check.accuracy:.1%}, Cohen's kappa {kappa}. "
        f"The {check.ambiguous:,} with several right options ({check.ambiguous / check.checked:.1%}) are left out here."
    )


def _as_text(note: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|!&])", r"\\\1", " ".join(note.split()))
