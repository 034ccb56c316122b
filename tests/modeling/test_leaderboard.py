import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

from annotation.documents import Link
from annotation.errors import InputError
from annotation.meanings import MeaningTable
from annotation.questions.browsing import DatasetIndex
from annotation.questions.build import build_dataset
from annotation.questions.folder import read_manifest
from annotation.questions.settings import BuildSettings
from annotation.text import TOKEN
from docsep_app.cli.main import app
from modeling.entry import Preset
from modeling.leaderboard.export import as_latex, as_markdown, as_table, caption
from modeling.leaderboard.plan import plan_runs
from modeling.leaderboard.records import Leaderboard
from modeling.leaderboard.significance import holm, paired_p
from modeling.leaderboard.traits import CAUSAL_EARLIER, CAUSAL_LAST, TEMPORAL, traits_of
from tests.builders import STEPS, story


def with_a_cause(document):
    links = (replace(link, label="Cause") if link.source == "ship" else link for link in document.links)
    return replace(document, links=tuple[Link, ...](links))


@pytest.fixture(scope="module")
def folded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("folded") / "data"
    stories = [with_a_cause(story(number)) for number in range(12)]
    build_dataset(stories, MeaningTable(), BuildSettings(max_per_document=12, folds=3), folder)
    return folder


def leaderboard(data, out, *arguments):
    command = ["leaderboard", *arguments, f"--data={data}", f"--out={out}", "--preset=smoke", "--json"]
    return Leaderboard.model_validate_json(CliRunner().invoke(app, command, catch_exceptions=False).stdout)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("board")


@pytest.fixture(scope="module")
def board(folded, out):
    return leaderboard(folded, out, "random,majority", "Bigram", "--seeds=2", "--set=bigram.skips=0")


def test_rows_pool_the_folds_and_average_the_seeds(board, folded, out):
    assert (board.questions, board.documents) == (sum(read_manifest(folded).counts.values()), 12)
    assert (board.rows[0].model, board.rows[0].detail, board.rows[0].against_best) == ("bigram", "skips=0", None)
    for row in board.rows:
        lines = [line for run in row.runs for line in (out / run / "predictions-test.jsonl").read_text().splitlines()]
        assert len(lines) == 2 * board.questions
        assert row.accuracy == pytest.approx(np.mean([p["chosen"] == p["answer"] for p in map(json.loads, lines)]))
        assert row.interval[0] <= row.accuracy <= row.interval[1]
        for slices in (row.by_length, row.by_link):
            assert sum(s.questions * s.accuracy for s in slices) == pytest.approx(row.accuracy * board.questions)
    assert board.rows[1].against_best.difference == pytest.approx(board.rows[1].accuracy - board.rows[0].accuracy)
    assert board.rows[1].against_best.p < 0.01
    assert (len(board.rules), board.rules[0].questions) == (11, board.questions)


def test_the_same_command_trains_nothing_again(board, folded, out):
    written = {path: path.stat().st_mtime_ns for path in out.glob("*/run.json")}
    assert leaderboard(folded, out, "random", "--seeds=2") == board
    assert written == {path: path.stat().st_mtime_ns for path in out.glob("*/run.json")}


def test_a_model_is_ranked_only_on_questions_that_it_answered(folded, tmp_path):
    leaderboard(folded, tmp_path, "pmi")
    sampled = leaderboard(folded, tmp_path, "random", "--fold=2", "--sample=0.5")
    assert len(sampled.rows) == 2
    assert 0 < sampled.questions < read_manifest(folded).fold_audit[1].questions
    whole = leaderboard(folded, tmp_path, "--fold=1", "--fold=2", "--fold=3")
    assert ([row.model for row in whole.rows], [row.model for row in whole.unranked]) == (["pmi"], ["random"])


def test_versions_are_never_ranked_together(board, dataset, out):
    with pytest.raises(InputError, match="another version of the dataset"):
        leaderboard(dataset, out, "pmi")
    assert not list(out.glob("pmi*"))


def test_a_failed_run_spares_the_others(dataset, tmp_path):
    with pytest.raises(InputError, match="1 of the runs failed"):
        leaderboard(dataset, tmp_path, "docscript", "pmi", "--set=max_events=2")
    assert "| pmi |" in (tmp_path / "leaderboard.md").read_text()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"pmi.steps": 3}, "None of the chosen"), ({"seed": 3}, "sets `seed` itself"), ({"steps": 0}, "Bad setting")],
)
def test_bad_settings_are_refused_before_any_run(settings, cause):
    with pytest.raises(InputError, match=cause):
        plan_runs(["pmi", "sgnn"], Preset.CPU, 1, [1], settings)


def test_a_models_own_setting_wins():
    runs = plan_runs(["sgnn", "bert", "pmi"], Preset.CPU, 1, [1], {"bert.steps": 7, "steps": 5})
    assert [getattr(run.settings, "steps", None) for run in runs] == [5, 7, None]


def test_the_paired_test_has_known_answers():
    assert paired_p(list("abcde") * 100, [1] * 500) == 2 / 2**5
    assert paired_p(list("abcd"), [1, -1, 1, -1]) == 1
    assert paired_p(["a"] * 99, [1] * 99) == 1
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


def test_a_questions_traits(folded):
    index = DatasetIndex(folded)
    document, traits = index.record("story-0"), traits_of(index, ["story-0"])
    events = {event.id: event for event in document.events}
    for question in index.questions("story-0"):
        chain = [events[event] for event in (*question.context, question.options[question.answer])]
        past = [STEPS.index(event.text) > STEPS.index("ship") for event in chain]
        kind = TEMPORAL if past[0] == past[-1] else CAUSAL_EARLIER if past[-2] else CAUSAL_LAST
        tokens = len(TOKEN.findall(document.text[min(e.start for e in chain) : max(e.end for e in chain)]))
        low, high = map(int, traits[question.id].length.split("–"))
        assert (traits[question.id].links, low <= tokens <= high) == (kind, True)


def test_the_caption_names_both_parts_of_an_interval(board):
    assert "both a bootstrap over documents and an interval over questions" in caption(board)
    assert "from 1 document of" in caption(board.model_copy(update={"documents": 1}))


def test_users_text_stays_text_in_every_export(board):
    board = board.model_copy(deep=True)
    board.rows[0].detail = "=1|<b>\\input{x} 5% a_b\nnext"
    first, second, *_ = csv.DictReader(io.StringIO(as_table(board)))
    assert (first["detail"][:3], float(second["difference"])) == ("'=1", board.rows[1].against_best.difference)
    assert r"=1\|\<b>\\input{x} 5% a_b next" in as_markdown(board)
    assert r"=1\textbar{}\textless{}b\textgreater{}\textbackslash{}input\{x\} 5\% a\_b next" in as_latex(board)
