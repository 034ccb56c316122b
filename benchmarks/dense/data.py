"""The dense benchmark's dataset: default settings, with four folds."""

import os
import subprocess
import sys
from pathlib import Path

from annotation.questions.folder import read_digest

FOLDS = range(1, 5)


def dense_dataset(out: Path) -> Path:
    """Builds it in `out`, unless it is there already."""
    if not (folder := out / "data").exists():
        if "DOCSEP_CORPORA" not in os.environ:
            sys.exit("Set DOCSEP_CORPORA to the folder that holds narrativetime and maven-ere.")
        sources = [Path(os.environ["DOCSEP_CORPORA"], name) for name in ("narrativetime/a1", "maven-ere")]
        command: list[Path | str] = [Path(sys.executable).with_name("docsep"), "build", *sources]
        subprocess.run([*command, f"--folds={len(FOLDS)}", f"--out={folder}"], stdout=sys.stderr, check=True)
    print(f"Dataset {read_digest(folder)[:12]}\n")
    return folder
