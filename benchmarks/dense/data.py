"""The dense benchmark's dataset: default settings, with four folds."""

import os
import subprocess
import sys
from pathlib import Path

from annotation.questions.folder import read_digest
from modeling.knowledge.manifest import MANIFEST_FILE

FOLDS = range(1, 5)


def dense_dataset(out: Path, recipe: str = "balanced") -> Path:
    """Builds it in `out`, unless it is there already."""
    if not (folder := out / ("data" if recipe == "balanced" else f"data-{recipe}")).exists():
        sources = [corpora() / name for name in ("narrativetime/a1", "maven-ere")]
        docsep("build", *sources, f"--folds={len(FOLDS)}", f"--recipe={recipe}", f"--out={folder}")
    print(f"Dataset {read_digest(folder)[:12]}\n")
    return folder


def public_knowledge(out: Path) -> Path:
    if not (out / "knowledge" / MANIFEST_FILE).exists():
        docsep("knowledge", "index", *(corpora() / "knowledge").glob("*.tsv"), f"--out={out / 'knowledge'}")
    return out / "knowledge"


def corpora() -> Path:
    if "DOCSEP_CORPORA" not in os.environ:
        sys.exit("Set DOCSEP_CORPORA to the folder that holds narrativetime, maven-ere and knowledge.")
    return Path(os.environ["DOCSEP_CORPORA"])


def docsep(*arguments: Path | str) -> None:
    subprocess.run([Path(sys.executable).with_name("docsep"), *arguments], stdout=sys.stderr, check=True)
