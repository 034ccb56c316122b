"""Figures that were established independently for public corpora."""

from itertools import combinations

import pytest
from sklearn.metrics import cohen_kappa_score

from annotation.agreement.report import compare_annotators
from annotation.formats.reading import read_paths
from annotation.inspection import inspect
from annotation.meanings import MeaningTable, read_backwards
from annotation.text import move_to_text


def agreement(folders):
    return compare_annotators({folder.name: read_paths([folder]).documents for folder in folders}, MeaningTable())


@pytest.mark.parametrize(
    ("corpus", "documents", "events", "links", "contradicted", "problems"),
    [
        ("maven-ere", 10, 318, 5169, 0, 0),
        ("narrativetime/a1", 34, 1280, 89086, 0, 0),
        ("tempeval3", 276, 11891, 12035 - 6, 34, 6),
        ("because", 15, 729, 33, 0, 0),
    ],
)
def test_counts_and_contradictions(corpora, corpus, documents, events, links, contradicted, problems):
    found = inspect(read_paths([corpora / corpus]), MeaningTable())
    assert (found.documents, found.events, found.links, len(found.problems)) == (documents, events, links, problems)
    assert len({contradiction.document for contradiction in found.contradictions}) == contradicted


def test_temporal_kappa_on_narrativetime(corpora):
    (pair,) = agreement([corpora / "narrativetime" / name for name in ("a1", "a2")]).pairs
    assert (pair.temporal.kappa, pair.temporal.units) == (pytest.approx(0.606, abs=5e-4), 31892)

    meanings, ratings = MeaningTable(), ([], [])
    for a, b in zip(*(read_paths([corpora / "narrativetime" / name]).documents for name in ("a1", "a2")), strict=True):
        copies = a, move_to_text(b, a.text)
        shared = set.intersection(*({event.fragments for event in copy.events} for copy in copies))
        for copy, theirs in zip(copies, ratings, strict=True):
            place, said = {span.id: span.fragments for span in copy.spans}, {}
            for link in (link for link in copy.links if meanings[link.label] != "none"):
                said.setdefault((place[link.source], place[link.target]), set()).add(str(meanings[link.label]))
                said.setdefault((place[link.target], place[link.source]), set()).add(
                    read_backwards(meanings[link.label])
                )
            theirs += [str(sorted(said.get(events, ()))) for events in combinations(sorted(shared), 2)]
    assert pair.temporal.kappa == pytest.approx(cohen_kappa_score(*ratings), abs=1e-12)


def test_span_f1_on_bratiaa(corpora):
    project = corpora / "bratiaa" / "example-files" / "example-project"
    report = agreement(sorted(path for path in project.iterdir() if path.is_dir()))
    assert report.overall.spans.mean_f1 == pytest.approx(0.890, abs=5e-4)
