"""Trains a classifier that sees a question's options and never its context. Above chance, the options leak.

.venv/bin/python -m benchmarks.options_only DATASET
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from modeling.data.dataset import DatasetFolder, Example
from modeling.evaluation.accuracy import choose, interval

STRENGTHS = (0.001, 0.01, 0.1, 1.0)


def features(examples: list[Example]) -> Iterator[dict[str, str | float]]:
    for example in examples:
        text, options = example.prompt.text, example.prompt.options
        for option in options:
            event = text.events[option]
            before, after = text.text[max(0, event.start - 40) : event.start], text.text[event.end : event.end + 40]
            yield {
                "words": event.text.lower(),
                "ending": event.text[-2:].lower(),
                **{f"{n} before": word for n, word in enumerate(before.lower().split()[:-3:-1])},
                "after": "".join(after.lower().split()[:1]),
                "place among the options": str(sorted(options).index(option)),
                "tenth of the text": str(10 * event.start // len(text.text)),
                "distance from the others": float(np.mean([abs(option - other) for other in options]))
                / len(text.events),
            }


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder, vectorizer = DatasetFolder(Path(sys.argv[1])), DictVectorizer()
    train, validation = folder.examples("train"), folder.examples("validation")
    rows = vectorizer.fit_transform(features(train))
    labels = [place == example.answer for example in train for place in range(len(example.prompt.options))]

    def correct(model: LogisticRegression, examples: list[Example]) -> list[bool]:
        scores = model.decision_function(vectorizer.transform(features(examples))).reshape(len(examples), -1).tolist()
        return [choose(example, row, 0) == example.answer for example, row in zip(examples, scores, strict=True)]

    models = (LogisticRegression(C=strength, max_iter=1000).fit(rows, labels) for strength in STRENGTHS)
    best = max(models, key=lambda model: sum(correct(model, validation)))
    for split, examples in (("validation", validation), ("test", folder.examples("test"))):
        right = correct(best, examples)
        low, high = interval([example.prompt.text.id for example in examples], right)
        print(f"{split}: {np.mean(right):.1%} ({low:.1%} to {high:.1%}) of {len(examples):,} questions, C={best.C}")


if __name__ == "__main__":
    main()
