from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from math import comb
from random import Random

import pytest

from annotation.errors import InputError
from annotation.folders import new_folder
from annotation.formats.reading import read_paths
from annotation.meanings import MeaningTable
from annotation.questions.build import forecast
from annotation.questions.folder import Earlier
from annotation.questions.parquet import write_parquet
from annotation.questions.records import Background, Credits
from annotation.questions.settings import BuildSettings
from tests.builders import annotate, contract_like, lettered, story

STORIES = [story(number) for number in range(20)]
ALL_TRAIN = (1, 0, 0)


def ordered(told, pairs=pairwise):
    steps = [f"w{n}" for n in range(len(told))]
    links = ",".join(f"{a} Before {b}" for a, b in pairs(steps))
    return annotate(" ".join(f"We w{n}." for n in told), ",".join(steps), links=links)


def contents(built):
    return {path.name: path.read_bytes() for path in built.folder.iterdir()}


def test_no_questions_is_an_error_that_says_why_and_leaves_no_folder(build, tmp_path):
    with pytest.raises(InputError, match=r"(?s)No document gives any questions.*doc: It has 6 events.*Then"):
        build([lettered("a Then b")])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("recipe", ["balanced", "paper"])
def test_only_the_seed_changes_the_bytes(build, recipe):
    documents = [contract_like(seed, events=60) for seed in range(5)]
    shuffled = [replace(d, spans=d.spans[::-1], links=d.links[::-1]) for d in reversed(documents)]
    first = build(documents, recipe=recipe)
    assert contents(first) == contents(build(shuffled, recipe=recipe))
    assert first.manifest.digest != build(documents, recipe=recipe, seed=1).manifest.digest


def test_quotas_hold_even_when_the_text_is_nearly_in_time_order(build):
    built = build([ordered([*range(24), *range(29, 23, -1)])], split=ALL_TRAIN, max_per_document=300)
    assert len(built.train) > 5
    assert max(built.manifest.audit["train"].rules.values()) <= 0.25 + 2.01 / len(built.train)


def test_a_dense_closed_graph_gives_its_fill_and_an_exact_count(build):
    document = ordered(Random(0).sample(range(60), 60), lambda steps: combinations(steps, 2))
    manifest = build([document], split=ALL_TRAIN, max_per_document=1000).manifest
    counts = manifest.statistics["train"]
    assert (manifest.counts["train"], counts.temporal_links, counts.words) == (1000, comb(60, 2), 120)
    assert (counts.chains, counts.temporal_chains, counts.causal_chains) == (comb(60, 5), comb(60, 5), 0)
    audit = manifest.audit["train"]
    assert max(audit.rules.values()) <= 0.252
    assert sum(audit.extents) == sum(audit.answer_distances) == 1000


@pytest.mark.parametrize(("recipe", "at_least"), [("balanced", 100), ("paper", 40)])
def test_sparse_contracts_give_a_useful_yield(build, recipe, at_least):
    built = build([contract_like(seed) for seed in range(4)], recipe=recipe, split=ALL_TRAIN, max_per_document=1000)
    audit = built.manifest.audit["train"]
    assert (audit.documents, audit.questions >= 4 * at_least) == (4, True)
    assert audit.unordered == pytest.approx(sum(q["unordered"] for q in built.train) / len(built.train), abs=1e-4)


def test_the_place_of_the_answer_says_nothing(build):
    questions = build(STORIES, split=ALL_TRAIN, max_per_document=25).train
    assert max(Counter(question["answer"] for question in questions).values()) < 0.27 * len(questions)


def test_a_forecast_is_what_a_build_gives(build):
    found = forecast(STORIES, MeaningTable(), BuildSettings(max_per_document=5), Earlier()).recipes
    assert (found["balanced"].audit, found["balanced"].refusal) == (build(STORIES).manifest.audit, "")
    assert (len(found["paper"].without_questions), found["paper"].refusal[:11]) == (20, "No document")


def test_a_failure_leaves_no_folder(tmp_path):
    with pytest.raises(OSError, match="disk full"), new_folder(tmp_path / "data") as scratch:
        (scratch / "train.jsonl").write_text("half")
        raise OSError("disk full")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("options", [{}, {"recipe": "paper", "split": (3, 0, 1)}, {"folds": 2}])
def test_the_datasets_library_loads_json_lines_and_parquet_alike(build, tmp_path, monkeypatch, options):
    monkeypatch.setenv("HF_DATASETS_OFFLINE", "1")
    import datasets

    built = build([contract_like(seed, events=60) for seed in range(5)], **options)
    write_parquet(built.folder, tmp_path / "parquet")
    for folder in (built.folder, tmp_path / "parquet"):
        for config, stems in (
            (None, [split for split, count in built.manifest.counts.items() if count]),
            ("documents", ["documents"]),
            ("graphs", ["graphs"]),
        ):
            loaded = datasets.load_dataset(str(folder), config, cache_dir=str(tmp_path / "cache"))
            assert {stem: rows.to_list() for stem, rows in loaded.items()} == {s: getattr(built, s) for s in stems}


def test_the_card_gives_sources_licences_and_labellers_as_text(build):
    licensed = replace(STORIES[0], metadata={"license": "CC BY 4.0", "provenance": "Model-written <b>|"})
    credits = Credits(title="Our\n# set", sources="[x](y)", licence="MIT", labelled_by="A script")
    built = build([licensed, *STORIES[1:4]], background=Background(credits=credits))
    card = (built.folder / "README.md").read_text()
    for line in (r"# Our \# set", r"\[x\](y)", r"Model-written \<b\>\|", "Licence: MIT", "Labelled by: A script"):
        assert line in card.splitlines()
    for row in ("| CC BY 4.0 | 1 |", "| Not stated | 3 |", "| sentence_gap | 1 |", "| rank 4 in time |"):
        assert row in card


def test_the_dense_benchmark_is_large_and_has_no_shortcut(build, corpora):
    documents = read_paths([corpora / "narrativetime" / "a1", corpora / "maven-ere"]).documents
    audits = build(documents, max_per_document=1000).manifest.audit.values()
    assert sum(audit.questions for audit in audits) >= 4000
    assert all(max(audit.rules.values()) <= 0.28 for audit in audits)
