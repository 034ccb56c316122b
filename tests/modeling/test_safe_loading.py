"""Loading a model runs none of its code."""

import json

import pytest
import torch

from annotation.errors import InputError
from modeling.data.parsing import EventReader
from modeling.pretrained import download_backbone, tiny_encoder


@pytest.fixture
def saved(tmp_path):
    backbone = tiny_encoder(16, ["some words"])
    backbone.transformer.save_pretrained(tmp_path)
    backbone.tokenizer.save_pretrained(tmp_path)
    return download_backbone(str(tmp_path), "")


def change_config(folder, **changes):
    (folder / "config.json").write_text(json.dumps(json.loads((folder / "config.json").read_text()) | changes))


@pytest.mark.parametrize("name", ["pytorch_model.bin", "adapter_model.bin"])
def test_pickled_weights_are_refused(saved, tmp_path, name):
    (tmp_path / "model.safetensors").unlink()
    torch.save(saved.transformer.state_dict(), tmp_path / name)
    if name != "pytorch_model.bin":
        change_config(tmp_path, transformers_weights=name)
    with pytest.raises(InputError, match="safetensors"):
        download_backbone(str(tmp_path), "")


def test_a_models_own_code_is_not_run(saved, tmp_path):
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    change_config(tmp_path, model_type="own", auto_map={"AutoConfig": "own.Config", "AutoModel": "own.Model"})
    with pytest.raises(InputError):
        download_backbone(str(tmp_path), "")
    assert not (tmp_path / "ran").exists()


def test_a_parsers_name_calls_no_other_package(monkeypatch):
    calls = []
    monkeypatch.setattr(torch, "load", lambda *arguments, **options: calls.append(1))
    with pytest.raises(InputError, match="could not be loaded"):
        EventReader("torch")
    assert calls == []
