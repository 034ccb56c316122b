"""The leaderboard of every model on the dense benchmark. Run again with the same OUT, it goes on where it stopped.

DOCSEP_CORPORA=FOLDER DOCSEP_SPACY_PIPELINE=en_core_web_sm python -m benchmarks.dense.leaderboard OUT
"""

import os
import sys
from pathlib import Path

from benchmarks.dense.data import corpora, dense_dataset, docsep

LIGHT = "random majority pmi bigram word2vec event-comp pair-lstm sam-net sgnn sgnn-int-senti"
ROBERTAS = "roberta roberta-tail roberta-template roberta-fusion"
OTHERS = "heter-event bart bert longt5 llm-zero-shot llm-cot"
ONE_FOLD = ("--fold=1", "--sample=0.2")


def main() -> None:
    if len(sys.argv) != 2 or "DOCSEP_SPACY_PIPELINE" not in os.environ:
        sys.exit(__doc__)
    out = Path(sys.argv[1])
    data = dense_dataset(out)

    def leaderboard(models: str, *options: str, settings: tuple[str, ...] = ()) -> str:
        changes = (f"--set={setting}" for setting in settings)
        docsep("leaderboard", *models.split(), f"--data={data}", f"--out={out / 'runs'}", *options, *changes)
        return (out / "runs" / "leaderboard.md").read_text(encoding="utf-8")

    atomic = corpora() / "knowledge" / "atomic2020-sample.tsv"
    leaderboard(LIGHT, settings=(f"parser={os.environ['DOCSEP_SPACY_PIPELINE']}", f"atomic={atomic}"))
    shortened = ("bert.steps=250", "longt5.steps=120", "longt5.validate_every=60", "validation_questions=100")
    leaderboard(OTHERS, *ONE_FOLD, settings=shortened)
    leaderboard(ROBERTAS, *ONE_FOLD, settings=("validation_questions=100",))
    print(leaderboard("docscript"), leaderboard("", *ONE_FOLD), sep="\n")


if __name__ == "__main__":
    main()
