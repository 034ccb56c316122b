"""The tagger's F1 on TempEval-3, the link extractor's on NarrativeTime, and their time on the reference contract.

DOCSEP_CORPORA=FOLDER python -m benchmarks.suggesting OUT CONTRACT.txt
"""

import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from annotation.documents import Document, Span
from annotation.edits import Annotations
from annotation.formats.jsonl import DOCUMENT
from annotation.formats.reading import read_paths
from annotation.graph.inference import Inference
from annotation.meanings import MeaningTable
from annotation.questions.publishing import BY_MEANING
from annotation.suggestions import links_to_offer
from benchmarks.dense.data import corpora, docsep
from benchmarks.editor.documents import reference_document
from modeling.data.dataset import Text
from modeling.extraction.suggesting import Trained
from modeling.extraction.tags import span_scores
from modeling.extraction.teaching import hold_out
from modeling.extraction.word_list import WordList

TRIALS = 3


def print_scores(name: str, documents: list[Document], found: list[list[Span]]) -> None:
    """Without the date in each header, which is trivial to find and which TempEval-3 does not score."""
    gold, kept = [], []
    for document, spans in zip(documents, found, strict=True):
        dates = [span for span in document.times if span.attributes.get("functionInDocument") == "CREATION_TIME"]
        gold.append(replace(document, spans=tuple(span for span in document.spans if span not in dates)))
        kept.append([span for span in spans if not any(map(span.overlaps, dates))])
    for what, match in span_scores(gold, kept).items():
        print(f"{name}, {match.gold} {what}: P {match.precision:.3f} R {match.recall:.3f} F1 {match.f1:.3f}")


def print_offered_links(linker: Trained, documents: list[Document]) -> None:
    """What an annotator would be shown before drawing any link, on the held-out documents."""
    meanings, right = MeaningTable(), []
    for document in hold_out(documents, linker.record.settings["seed"])[1]:
        gold, own = Inference(map(meanings.forward, document.links)), Annotations.of(document.spans, ())
        offered = links_to_offer(linker.model.suggest(document).links, own, BY_MEANING)
        right += [gold.entails(*BY_MEANING.forward(found.link)) for found in offered]
    print(f"{len(right)} links offered, of which gold entails {sum(right) / len(right):.0%}")


def seconds_to_suggest(model: Path, document: Document) -> float:
    """From starting the command to its end."""
    (path := model.with_name("contract.jsonl")).write_bytes(DOCUMENT.dump_json(document))
    trials = []
    for _ in range(TRIALS):
        started = time.monotonic()
        docsep("suggest", "apply", model, path, "--json")
        trials.append(time.monotonic() - started)
    return median(trials)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    out, source, tempeval = Path(sys.argv[1]), Path(sys.argv[2]), corpora() / "tempeval3"
    training, test = [tempeval / "TimeBank", tempeval / "AQUAINT"], read_paths([tempeval / "te3-platinum"]).documents
    docsep("suggest", "train", "spans", *training, f"--out={out / 'spans'}")
    docsep("suggest", "train", "temporal", corpora() / "narrativetime" / "a1", f"--out={out / 'temporal'}")
    tagger, words = Trained(out / "spans"), WordList.of(map(Text.of, read_paths(training).documents))
    print(f"Test documents seen in training: {sum(tagger.has_seen(document.text) for document in test)}")
    print_scores("tagger", test, [[found.span for found in tagger.model.suggest(d).spans] for d in test])
    print_scores("word list", test, [words.events_in(document.text) for document in test])
    print_offered_links(Trained(out / "temporal"), read_paths([corpora() / "narrativetime" / "a1"]).documents)
    contract = reference_document("contract", source.read_text(encoding="utf-8"))
    for layer, given in (("spans", replace(contract, spans=(), links=())), ("temporal", replace(contract, links=()))):
        record = Trained(out / layer).record
        print(f"{layer}: trained in {record.seconds:.0f} s; on {record.held_out} held-out documents {record.scores}")
        print(f"{layer}: {seconds_to_suggest(out / layer, given):.1f} s for the reference contract")


if __name__ == "__main__":
    main()
