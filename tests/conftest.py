import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from annotation.meanings import MeaningTable
from annotation.questions.build import build_dataset
from annotation.questions.settings import BuildSettings
from modeling.knowledge.engines import clients
from tests.builders import story
from tests.elasticsearch_mock import running_elasticsearch
from tests.opensearch import running_opensearch
from tests.wiki import running_wiki

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def _settings_from_environment():
    prefixes = ("DOCSEP_", "DJANGO_", "DATABASE_", "AWS_", "HF_", "CUDA_", "WORLD_")
    return {name: value for name, value in os.environ.items() if name.startswith(prefixes)}


@pytest.fixture(scope="module", autouse=True)
def environment_left_as_found():
    """Files share processes in no fixed order, so a variable left behind would fail another file only now and then."""
    before = _settings_from_environment()
    yield
    assert _settings_from_environment() == before


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("DOCSEP_CORPORA"):
        pytest.skip("DOCSEP_CORPORA does not name a folder of the public corpora")
    return Path(os.environ["DOCSEP_CORPORA"])


@pytest.fixture(scope="session")
def dataset(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dataset") / "data"
    stories = [story(number) for number in range(10)]
    build_dataset(stories, MeaningTable(), BuildSettings(max_per_document=12), folder)
    return folder


@pytest.fixture
def wiki(monkeypatch):
    with running_wiki() as server:
        monkeypatch.setenv("DOCSEP_WIKIPEDIA_API", server.api)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


@pytest.fixture(scope="session")
def opensearch():
    if not os.environ.get("DOCSEP_OPENSEARCH"):
        pytest.skip("DOCSEP_OPENSEARCH does not name a conda environment with OpenSearch")
    with running_opensearch(os.environ["DOCSEP_OPENSEARCH"]) as address:
        yield address


@pytest.fixture
def elasticsearch(monkeypatch):
    monkeypatch.setattr(clients, "FIRST_WAIT_SECONDS", 0.001)
    with running_elasticsearch() as server:
        yield server


@pytest.fixture(scope="session")
def services():
    if not os.environ.get("DOCSEP_SERVICES"):
        pytest.skip("DOCSEP_SERVICES does not name a conda environment with PostgreSQL, Redis and SeaweedFS")
