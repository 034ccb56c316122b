import json
import os
import subprocess
import sys

import pytest

from annotation.formats.writing import Format, export
from tests.builders import CONTRACT, lettered, story
from tests.e2e.server import DOCSEP
from tests.knowledge_files import write_riddles


@pytest.fixture
def docsep(tmp_path):
    export([story(number) for number in range(4)], Format.BRAT).save(tmp_path / "gold")

    def run(command, fails=False, **environment):
        environment = os.environ | {"DOCSEP_HOME": str(tmp_path / "home")} | environment
        done = subprocess.run([DOCSEP, *command.split()], cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr if fails else json.loads(done.stdout) if "--json" in command else done.stdout

    yield run
    assert not (tmp_path / "home").exists(), "commands on files need no data folder"


def test_from_files_to_accuracy(docsep, tmp_path):
    assert "Wrote 4 documents" in docsep("convert gold --to timeml --out timeml")
    (pair,) = docsep("agreement gold timeml --json")["pairs"]
    assert (pair["annotators"], pair["temporal"]["kappa"], pair["causal"]["kappa"]) == (["gold", "timeml"], 1, None)
    manifest = docsep("build gold --out data --json", PYTHONHASHSEED="1")
    assert {model["name"] for model in docsep("models --json")} >= {"pmi", "docscript", "roberta", "roberta-fusion"}
    assert "pmi on validation" in docsep("train pmi --data data --out run")
    result = docsep("evaluate run --data data --json")
    assert result["questions"] == manifest["counts"]["test"]
    assert result["interval"][0] <= result["accuracy"] <= result["interval"][1]

    docsep(f"build {' '.join(f'gold/story-{n}.ann' for n in (3, 1, 0, 2))} --out again", PYTHONHASHSEED="2")
    for path in (tmp_path / "data").iterdir():
        assert path.read_bytes() == (tmp_path / "again" / path.name).read_bytes()


def test_inspect_succeeds_on_problems_and_contradictions(docsep, tmp_path):
    export([lettered("a Before b, b THEN a")], Format.BRAT).save(tmp_path / "mixed")
    with (tmp_path / "mixed" / "doc.ann").open("a") as file:
        file.write("R9\tBefore Arg1:T1 Arg2:T99\n")
    found = docsep("inspect mixed --json")
    assert (found["events"], found["times"], found["spans"], found["links"]) == (6, 2, 8, 2)
    assert (found["contradictions"], found["unknown_labels"]) == ([], {"THEN": 1})
    assert [(problem["file"], problem["line"]) for problem in found["problems"]] == [("mixed/doc.ann", 11)]
    assert "Contradiction in doc: R" in docsep("inspect mixed --meaning then=before")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("inspect nowhere", "nowhere does not exist"),
        ("inspect gold --meaning Then=soon", "LABEL=MEANING"),
        ("agreement gold", "two or more folders"),
        ("build gold --out gold", "not an empty folder"),
        ("build gold --out data --split 70:30", "Cannot read the split"),
        ("build gold --out data --meaning Before=none", "No link puts one event before another"),
        ("convert gold --to brat --out gold/story-0.txt/x", "Not a directory"),
        ("knowledge index nowhere --out base", "nowhere does not exist"),
        ("knowledge search gold --verb pay", "no finished knowledge base"),
        ("train pmi --data gold --out run", "documents.jsonl does not exist"),
        ("train pmi --data gold --out run --set seed", "KEY=VALUE"),
    ],
)
def test_unusable_input_names_its_cause(docsep, command, cause):
    assert cause in docsep(command, fails=True)


def test_the_web_process_does_not_load_torch():
    program = "import sys, docsep_app.wsgi, docsep_app.urls, docsep_app.cli.main; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_articles_and_contracts_become_files(docsep, tmp_path, wiki):
    docsep("wikipedia Dunmere_flood --out articles")
    assert docsep("inspect articles --json")["documents"] == 1
    (tmp_path / "deal.txt").write_text(CONTRACT)
    docsep("convert deal.txt --contract --to brat --out cut")
    assert "Definitions" not in (tmp_path / "cut" / "deal.txt").read_text()


def test_a_run_is_scored_on_its_own_fold(docsep, tmp_path):
    manifest = docsep("build gold --out data --folds 2 --set max_per_document=9 --card licence=CC0 --json")
    docsep("train pmi --data data --out run --fold 2")
    own, other = (docsep(f"evaluate run --data data {fold} --json") for fold in ("", "--fold 1"))
    assert (own["documents_seen_in_training"], other["documents_seen_in_training"]) == (0, 1)
    assert own["questions"] == manifest["fold_audit"][1]["questions"]
    docsep("build gold --out later --folds 2 --seed 1 --keep-splits-from data")
    assert docsep("evaluate run --data later --json")["documents_seen_in_training"] == 0
    docsep("parquet data --out parquet")
    assert "Licence: CC0" in (tmp_path / "parquet" / "README.md").read_text()


def test_from_aser_and_mcnc_to_a_row_of_the_papers_table(docsep, tmp_path):
    write_riddles(tmp_path / "mcnc", sizes=(40, 5, 7))
    assert "Indexed 59 events and 53 triples" in docsep("knowledge index mcnc/KG.db --out aser")
    found = docsep("knowledge search aser --verb walked --subject He --json")
    assert (found["event"], found["score"]) == ("he walk", 6)
    assert found["triples"] == [{"head": "he walk", "relation": "Conjunction", "tail": "he rest"}]
    small = "--set encoder=tiny-random --set steps=2"
    docsep(f"train roberta-fusion --data mcnc --out run --preset paper --set knowledge=aser {small}")
    assert docsep("evaluate run --data mcnc --json")["questions"] == 7
