import pytest
import torch

from modeling.catalog import find_model
from modeling.data.dataset import DatasetFolder, TrainingData
from modeling.docscript.model import DocScript
from modeling.entry import Preset
from modeling.training.journal import Journal


@pytest.fixture
def data(dataset):
    torch.manual_seed(0)
    return TrainingData(DatasetFolder(dataset))


@pytest.fixture
def journal(tmp_path):
    return Journal(tmp_path)


@pytest.fixture
def untrained(data, journal):
    def build(**overrides):
        return DocScript.for_training(find_model("docscript").settings(Preset.SMOKE, overrides), data, journal)

    return build
