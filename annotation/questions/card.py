"""The dataset card. Its front matter tells the Hugging Face `datasets` library which files are splits."""

import re

from annotation.questions.audit import rule_names
from annotation.questions.records import CheckSummary, Manifest
from annotation.questions.settings import SPLITS


def dataset_card(manifest: Manifest) -> str:
    options = manifest.options
    splits = [split for split in SPLITS if manifest.counts[split]]
    audits = [manifest.audit[split] for split in splits]

    def row(title: str, cells: list[str]) -> str:
        return f"| {title} | {' | '.join(cells)} |"

    lines = [
        "---",
        "task_categories:\n- multiple-choice",
        "configs:\n- config_name: default\n  data_files:",
        *(f"  - split: {split}\n    path: {split}.jsonl" for split in splits),
        "---",
        "",
        "# What happens next: a DocSEP dataset",
        "",
        f"Each question gives a chain of {options.context_length} events in a document and asks which of "
        f"{options.options} others comes next. It was built from {manifest.source_documents} annotated documents "
        f"with the `{options.recipe}` recipe and seed {options.seed}.",
        *(f"\n{_as_text(note)}" for note in manifest.provenance),
        "",
        row("", list(splits)),
        row("---", ["---:"] * len(splits)),
        row("Documents", [f"{audit.documents:,}" for audit in audits]),
        row("Questions", [f"{audit.questions:,}" for audit in audits]),
        row("Chains in text order", [f"{audit.in_text_order:.1%}" for audit in audits]),
        row("Questions with a distractor of unknown order", [f"{audit.unordered:.1%}" for audit in audits]),
        *(["", "## Checks"] if manifest.checks else []),
        *map(_describe_check, manifest.checks),
        "",
        "## Shortcut audit",
        "",
        f"The accuracy of rules that do not read the text. Chance is {1 / options.options:.0%}.",
        "",
        row("Rule", list(splits)),
        row("---", ["---:"] * len(splits)),
        *(row(rule, [f"{audit.rules[rule]:.1%}" for audit in audits]) for rule in rule_names(options.options)),
        "",
        "## Files",
        "",
        "| File | Each line |",
        "| --- | --- |",
        "| `train.jsonl`, `validation.jsonl`, `test.jsonl` | A question: event ids, and the index of the answer |",
        "| `documents.jsonl` | A text with its events and times. Offsets are code points, end exclusive |",
        "| `graphs.jsonl` | A document's gold links. They give the answers away: never read them when scoring |",
        "",
        "`manifest.json` has the settings, and says why some documents gave no questions.",
        f"Digest: `{manifest.digest}`",
    ]
    return "\n".join(lines) + "\n"


def _describe_check(check: CheckSummary) -> str:
    kappa = "undefined" if check.kappa is None else f"{check.kappa:.3f}"
    return (
        f"\nTwo checkers each answered {check.checked:,} {check.split} questions of version "
        f"`{check.parent_digest[:12]}` without the key: accuracy {check.accuracy:.1%}, Cohen's kappa {kappa}. "
        f"The {check.ambiguous:,} with several right options ({check.ambiguous / check.checked:.1%}) are left out here."
    )


def _as_text(note: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|!&])", r"\\\1", " ".join(note.split()))
