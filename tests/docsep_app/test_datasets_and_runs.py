import io
import json
import zipfile

import pytest

from annotation.meanings import MeaningTable
from annotation.questions.build import build_dataset
from annotation.questions.settings import BuildSettings
from docsep_app.jobs.training import thin
from docsep_app.models import Dataset
from modeling.training.journal import Metric
from tests.builders import story
from tests.docsep_app.conftest import run_jobs


def test_the_download_is_what_the_same_files_give_on_the_command_line(cast, built):
    archive = zipfile.ZipFile(io.BytesIO(cast.admin.get(f"{built}/download/").getvalue()))
    _, expected = build_dataset([story(n) for n in range(3)], MeaningTable(), BuildSettings(max_per_document=5))
    assert json.loads(archive.read("manifest.json"))["digest"] == expected.digest
    assert len(archive.read("test.jsonl").splitlines()) == expected.counts["test"]
    assert len(archive.namelist()) == 7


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
