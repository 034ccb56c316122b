import io
import json
import zipfile

import pytest

from annotation.formats.writing import Format, export
from annotation.meanings import MeaningTable
from annotation.questions.build import build_dataset
from annotation.questions.settings import BuildSettings
from docsep_app.jobs.training import thin
from docsep_app.models import Dataset, Work
from modeling.evaluation.evaluate import evaluate_run
from modeling.training.journal import Metric
from tests.builders import story
from tests.docsep_app.conftest import add_span, run_jobs, settle


def test_the_download_is_what_the_same_files_give_on_the_command_line(cast, built, tmp_path):
    archive = zipfile.ZipFile(io.BytesIO(cast.admin.get(f"{built}/download/").getvalue()))
    expected = build_dataset([story(n) for n in range(3)], MeaningTable(), BuildSettings(max_per_document=5), tmp_path)
    assert json.loads(archive.read("manifest.json"))["digest"] == expected.digest
    assert len(archive.read("test.jsonl").splitlines()) == expected.counts["test"]
    assert len(archive.namelist()) == 7


def build(cast, **body):
    at = (
        f"/api/datasets/{cast.admin.send(f'{cast.at_project}/datasets/', {'max_per_document': 5, **body}).json()['id']}"
    )
    run_jobs()
    return at


def splits(cast, at):
    return {row["name"]: row["split"] for row in cast.admin.get(f"{at}/documents/").json()["results"]}


def add_stories(cast, numbers):
    cast.admin.upload(cast.project, export([story(number) for number in numbers], Format.BRAT).files)


def test_a_new_version_keeps_the_splits_unless_told_not_to(cast):
    add_stories(cast, range(10))
    first = build(cast)
    before = cast.admin.get(f"{first}/download/").getvalue()
    add_stories(cast, range(10, 14))
    second = build(cast, seed=5)
    assert splits(cast, first).items() < splits(cast, second).items()
    third = build(cast, seed=5, keep_splits=False)
    assert cast.admin.get(f"{third}/comparison/", {"other": first.split("/")[-1]}).json()["tested_here_trained_there"]
    assert splits(cast, build(cast, seed=6)) == splits(cast, third)
    assert cast.admin.get(f"{first}/download/").getvalue() == before
    assert "another number of folds" in cast.admin.send(f"{cast.at_project}/datasets/", {"folds": 2}).json()["detail"]


def test_splits_cannot_be_kept_from_a_build_that_is_still_running(cast, built):
    replies = [cast.admin.send(f"{cast.at_project}/datasets/", {}) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [202, 400]


def test_the_page_says_when_gold_has_changed(cast, built):
    assert cast.admin.get(f"{built}/").json()["gold_changes"] is None
    add_stories(cast, [3])
    cast.admin.work = Work.objects.get(document__name="story-0").pk
    cast.admin.draw("plan", "Cause", "pay")
    changes = {"added": ["story-3"], "removed": [], "edited": ["story-0"], "meanings": []}
    assert cast.admin.get(f"{built}/").json()["gold_changes"] == changes


def test_a_forecast_serves_again_until_its_settings_or_the_gold_change(cast, built):
    def ask(**body):
        job = cast.admin.send(f"{cast.at_project}/forecasts/", {"max_per_document": 5, **body}).json()["job"]["id"]
        run_jobs()
        return job, cast.admin.get(f"/api/forecasts/{job}/").json()["result"]

    first = ask()
    assert first[1]["recipes"]["balanced"]["audit"] == cast.admin.get(f"{built}/").json()["manifest"]["audit"]
    assert ask(recipe="paper") == first
    add_stories(cast, [3])
    assert (ask()[1]["source_documents"], Dataset.objects.count()) == (4, 1)


def test_the_card_says_who_labelled_and_how_well_they_agreed(cast, built):
    cast.ana.finish(add_span("pay"))
    cast.ben.finish(add_span("pay"))
    settle(cast)
    at = build(cast, credits={"labelled_by": "Two scripts"})
    archive = zipfile.ZipFile(io.BytesIO(cast.admin.get(f"{at}/download/?to=parquet").getvalue()))
    card = archive.read("README.md").decode()
    for part in (
        "Two scripts",
        "the work of 2 accounts: 1.",
        "was imported: 3.",
        "| Events | 1.000 |",
        "train.parquet",
    ):
        assert part in card


def test_a_build_without_questions_fails_with_the_cause_and_offers_nothing(cast):
    assert "No document has gold" in cast.admin.send(f"{cast.at_project}/datasets/", {}).json()["detail"]
    cast.admin.upload(cast.project, {"a.txt": "We paid.", "a.ann": "T1\tEvent 3 7\tpaid"})
    at = f"/api/datasets/{cast.admin.send(f'{cast.at_project}/datasets/', {}).json()['id']}"
    run_jobs()
    dataset = cast.admin.get(f"{at}/").json()
    assert (dataset["job"]["status"], dataset["manifest"]) == ("failed", None)
    assert "a question needs 9" in dataset["job"]["error"]
    assert not Dataset.objects.get().folder.exists()
    assert cast.admin.get(f"{at}/download/").status_code == 400
    assert cast.admin.send(f"{at}/runs/", {"model": "pmi"}).status_code == 400


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"model": "pmi", "fold": 2}, "no fold 2"),
        ({"model": "oracle"}, "no model 'oracle'"),
        ({"model": "pmi", "settings": {"steps": 3}}, "no setting 'steps'"),
        ({"model": "docscript", "settings": {"steps": "many"}}, "steps: Input should be a valid integer"),
    ],
)
def test_bad_training_choices_are_refused_at_once(cast, built, body, cause):
    assert cause in cast.admin.send(f"{built}/runs/", body).json()["detail"]


def test_a_long_curve_is_averaged_down_and_keeps_its_validations():
    metrics = [Metric(step=n, loss=n, validation_accuracy=0.5 if n == 1234 else None) for n in range(1, 3001)]
    curve = thin(metrics)
    assert (len(curve), curve[0].loss, curve[-1].step) == (151, 10.5, 3000)
    assert [point.step for point in curve if point.validation_accuracy] == [1234]


def test_a_downloaded_run_can_be_evaluated_and_only_a_finished_one_is_offered(cast, built, tmp_path):
    at = f"/api/runs/{cast.admin.send(f'{built}/runs/', {'model': 'pmi'}).json()['id']}"
    assert "its job is queued" in cast.admin.get(f"{at}/download/").json()["detail"]
    run_jobs()
    reply = cast.admin.get(f"{at}/download/")
    content = reply.getvalue()
    assert int(reply["Content-Length"]) == len(content)
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path / "run")
    run = cast.admin.get(f"{at}/").json()
    assert evaluate_run(tmp_path / "run", Dataset.objects.get().folder, "test").accuracy == run["test"]["accuracy"]
    assert run["log"].endswith("Finished")


def test_a_form_can_be_built_from_every_models_settings(cast):
    models = {model["name"]: model for model in cast.admin.get("/api/models/").json()["results"]}
    for model in models.values():
        assert [setting["name"] for setting in model["settings"]] == list(model["presets"]["cpu"])
    settings = {setting["name"]: setting for setting in models["docscript"]["settings"]}
    assert (settings["marking"]["heading"], settings["marking"]["choices"]) == ("Reading", ["shared", "question"])
    assert [settings["processes"][key] for key in ("heading", "kind", "least", "most")] == [
        "Hardware",
        "integer",
        1,
        16,
    ]
