import os
import pickle

import pytest

from annotation.errors import InputError
from modeling.catalog import ENTRIES
from modeling.data.events import Event
from modeling.data.mcnc import FILES
from modeling.data.opening import open_dataset
from modeling.entry import Preset
from modeling.evaluation.evaluate import evaluate_run
from modeling.training.train import train
from tests.knowledge_files import write_riddles

EVENT = ("shouted+out", "shout", "subj", "café", None, "centre")


class MakesFolder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def read(folder, content):
    (folder / FILES["test"]).write_bytes(content if isinstance(content, bytes) else pickle.dumps(content, protocol=2))
    return open_dataset(folder).examples("test")


def test_an_item_becomes_a_question(tmp_path):
    (example,) = read(tmp_path, [[[EVENT] * 8, [list(EVENT)] * 5, 3]])
    assert (example.prompt.context, example.prompt.options, example.answer) == (tuple(range(8)), (8, 9, 10, 11, 12), 3)
    assert example.prompt.text.given_events == [Event("shouted out", "café", "", "centre")] * 13


def test_a_pickle_cannot_run_code(tmp_path):
    with pytest.raises(InputError, match="only plain data"):
        read(tmp_path, [MakesFolder(tmp_path / "made")])
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<html>Quota exceeded", "not one of MCNC's pickles"),
        (pickle.dumps([EVENT] * 9)[:-5], "not one of MCNC's pickles"),
        ({"a": 1}, "no list of questions"),
        ([], "has no questions"),
        ([([EVENT], [EVENT] * 5, 0), ([EVENT], [EVENT] * 4, 0)], "item 2 is not"),
        ([([EVENT], [EVENT] * 5, 5)], "less than 5"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_a_model_trains_on_it_with_no_further_option_unless_it_needs_documents(entry, tmp_path):
    write_riddles(data := tmp_path / "mcnc", sizes=(20, 5, 7))
    overrides = {"steps": 2} if "steps" in entry.settings_type.model_fields else {}
    if entry.name in ("docscript", "bert", "longt5"):
        with pytest.raises(InputError, match="MCNC has none"):
            train(entry, data, tmp_path / "run", Preset.SMOKE, overrides)
        return
    record = train(entry, data, tmp_path / "run", Preset.SMOKE, overrides, test=True)
    assert record.evaluations["test"] == evaluate_run(tmp_path / "run", data, "test")
    assert record.evaluations["test"].questions == 7
