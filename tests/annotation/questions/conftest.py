import json
from itertools import count
from types import SimpleNamespace

import pytest

from annotation.meanings import MeaningTable
from annotation.questions.build import build_dataset
from annotation.questions.folder import read_earlier
from annotation.questions.settings import SPLITS, BuildSettings


@pytest.fixture
def build(tmp_path):
    """Builds a dataset, and reads its files back as plain JSON."""
    numbers = count()

    def build_and_read(documents, earlier=(), background=None, **options):
        folder, settings = tmp_path / str(next(numbers)), BuildSettings(**{"max_per_document": 5, **options})
        kept = read_earlier(built.folder for built in earlier)
        manifest = build_dataset(documents, MeaningTable(), settings, folder, kept, background)
        files = {
            path.stem: [json.loads(line) for line in path.read_bytes().splitlines()] for path in folder.glob("*.jsonl")
        }
        return SimpleNamespace(
            folder=folder,
            manifest=manifest,
            questions=[question for split in SPLITS for question in files[split]],
            splits={document["id"]: document["split"] for document in files["documents"]},
            **files,
        )

    return build_and_read
