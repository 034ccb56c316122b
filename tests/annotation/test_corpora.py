"""Figures that were established independently for public corpora."""

from statistics import fmean

import pytest

from annotation.agreement.report import compare_annotators
from annotation.formats.reading import read_paths
from annotation.inspection import inspect
from annotation.meanings import MeaningTable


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
    (pair,) = agreement([corpora / "narrativetime" / name for name in ("a1", "a2")])
    assert (pair.temporal.kappa, pair.temporal.units) == (pytest.approx(0.606, abs=5e-4), 31892)


def test_span_f1_on_bratiaa(corpora):
    project = corpora / "bratiaa" / "example-files" / "example-project"
    pairs = agreement(sorted(path for path in project.iterdir() if path.is_dir()))
    assert fmean(pair.spans.f1 for pair in pairs) == pytest.approx(0.890, abs=5e-4)
