"""The link extractor's F1 on the dense benchmark: trained on each fold's training documents, tested on its others.

DOCSEP_CORPORA=FOLDER python -m benchmarks.dense.links OUT
"""

import sys
from pathlib import Path

import torch
from torch import Tensor

from benchmarks.dense.data import FOLDS, dense_dataset
from modeling.data.dataset import DatasetFolder, Text, by_text
from modeling.docscript.backbones import load_backbone
from modeling.docscript.link_extractor import LinkExtractor
from modeling.docscript.link_labels import Labels, labels_of, scores_of
from modeling.docscript.model import DocScript
from modeling.docscript.settings import DocScriptSettings
from modeling.docscript.targets import Graph, Targets, targets_of


def in_text_order(events: int) -> Labels:
    """The baseline: every event is before all that are told after it."""
    precedes = torch.ones(events, events, dtype=torch.bool).triu(1)
    no_links = Graph(torch.zeros(2, 0, dtype=torch.long), torch.zeros(0, dtype=torch.long))
    return labels_of(Targets(no_links, precedes, precedes))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    data, settings = dense_dataset(Path(sys.argv[1])), DocScriptSettings(fine_tune=False)
    library = DocScript(settings, load_backbone(settings, [])).library
    vectors: dict[str, Tensor] = {}

    def read(folder: DatasetFolder, texts: list[Text]) -> tuple[list[Tensor], list[Labels]]:
        vectors.update({text.id: library.read_once(text).events for text in texts if text.id not in vectors})
        labels = [labels_of(targets_of(text, gold)) for text, gold in folder.gold(texts).items()]
        return [vectors[text.id] for text in texts], labels

    gold: list[Labels] = []
    predicted: list[Labels] = []
    baseline: list[Labels] = []
    for fold in FOLDS:
        folder = DatasetFolder(data, fold)
        training, test = (read(folder, list(by_text(folder.examples(split)))) for split in ("train", "test"))
        torch.manual_seed(settings.seed)
        extractor = LinkExtractor(training[0][0].shape[1]).fit(*training, settings.extractor_steps, lambda step: None)
        gold += test[1]
        predicted += map(extractor.predict, test[0])
        baseline += [in_text_order(len(events)) for events in test[0]]
    for name, labels in (("extractor", predicted), ("text order", baseline)):
        for kind, score in scores_of(gold, labels).items():
            print(
                f"{name}, {score.gold:,} {kind} links: P {score.precision:.3f} R {score.recall:.3f} F1 {score.f1:.3f}"
            )


if __name__ == "__main__":
    main()
