"""Transformers of each kind, markers and windows."""

from dataclasses import replace

import numpy as np
import pytest
import torch
import transformers
from torch import nn

from annotation.errors import InputError
from modeling.catalog import find_model
from modeling.docscript import lower_layers
from modeling.docscript.backbones import with_local_attention
from modeling.docscript.marking import EVENT_MARKER, NUMBERED_MARKERS, OPTION_MARKERS
from modeling.docscript.model import DocScript
from modeling.entry import Preset
from modeling.pretrained import blocks_of, tiny_backbone
from modeling.training.train import train

T5 = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 4, "num_heads": 2, "feed_forward_proj": "gated-gelu"}
BERT = {"hidden_size": 16, "num_hidden_layers": 4, "num_attention_heads": 2, "intermediate_size": 16}
CONFIGS = {
    "t5": lambda: transformers.T5Config(**T5),
    "longt5": lambda: transformers.LongT5Config(
        encoder_attention_type="transient-global", local_radius=7, global_block_size=4, **T5
    ),
    "roberta": lambda: transformers.RobertaConfig(max_position_embeddings=24, **BERT),
    "modernbert": lambda: transformers.ModernBertConfig(max_position_embeddings=64, **BERT),
    "gpt2": lambda: transformers.GPT2Config(n_embd=8, n_layer=1, n_head=1),
}


def untie(t5):
    t5.lm_head.weight = nn.Parameter(torch.randn_like(t5.lm_head.weight))
    return t5


@pytest.fixture
def saved(data, tmp_path):
    def save(kind):
        backbone = tiny_backbone(CONFIGS[kind](), [text.text for text in data.texts])
        if kind.endswith("t5"):
            untie(backbone.transformer)
        backbone.transformer.save_pretrained(tmp_path / kind)
        backbone.tokenizer.save_pretrained(tmp_path / kind)
        return str(tmp_path / kind), backbone.transformer

    return save


@pytest.mark.parametrize("tied", [True, False])
def test_a_long_t5_started_from_a_t5_predicts_the_same_words_on_short_input(tied):
    t5 = transformers.T5ForConditionalGeneration(transformers.T5Config(vocab_size=50, tie_word_embeddings=tied, **T5))
    t5 = (t5 if tied else untie(t5)).eval()
    inputs = {"input_ids": torch.randint(50, (1, 40)), "decoder_input_ids": torch.randint(50, (1, 5))}
    assert torch.allclose(with_local_attention(t5, 127)(**inputs).logits, t5(**inputs).logits, atol=1e-4)


@pytest.mark.parametrize("kind", ["t5", "longt5"])
def test_a_word_head_of_its_own_is_loaded_as_such(untrained, saved, kind):
    folder, original = saved(kind)
    loaded = untrained(encoder=folder, local_radius=7).backbone.transformer
    assert loaded.config.model_type == "longt5"
    assert torch.equal(loaded.lm_head.weight, original.lm_head.weight)
    assert torch.equal(loaded.encoder.embed_tokens.weight, original.shared.weight)


@pytest.mark.parametrize("kind", ["t5", "longt5", "roberta", "modernbert"])
def test_each_kind_of_transformer_trains_from_a_folder_and_loads_without_it(data, journal, saved, tmp_path, kind):
    overrides = {"encoder": saved(kind)[0], "steps": 2, "frozen_layers": 3, "gradient_checkpointing": True}
    overrides["instruction_steps"] = 3 * kind.endswith("t5")
    settings = find_model("docscript").settings(Preset.SMOKE, overrides)
    model, prompts = DocScript.fit(settings, data, journal), [example.prompt for example in data.validation]
    model.save(tmp_path)
    (tmp_path / kind).rename(tmp_path / "gone")
    assert np.allclose(DocScript.load(settings, tmp_path).score(prompts), model.score(prompts), atol=1e-6)


@pytest.mark.parametrize("kind", ["t5", "longt5", "roberta", "modernbert"])
@pytest.mark.parametrize("has_room", [True, False])
def test_frozen_layers_run_once_and_the_result_is_that_of_a_whole_pass(
    data, untrained, saved, monkeypatch, kind, has_room
):
    monkeypatch.setattr(lower_layers, "_MOST_BYTES", 10**9 * has_room)
    model = untrained(encoder=saved(kind)[0], frozen_layers=3, instruction_steps=0)
    reader, marked, calls = model.network.reader.eval(), model.library.marked(data.texts[0]), []
    whole = reader(marked.with_markers({})).events
    assert torch.allclose(reader(marked).events, whole, atol=1e-6)
    inside = next(module for module in blocks_of(reader.encoder)[1].modules() if isinstance(module, nn.Linear))
    inside.register_forward_hook(lambda *_: calls.append(1))
    assert torch.allclose(reader(marked).events, whole, atol=1e-6)
    assert reader.train()(marked).events.requires_grad
    assert bool(calls) != has_room


@pytest.mark.parametrize(("kind", "cause"), [("gpt2", "is a gpt2 model"), ("roberta", "Set `instruction_steps` to 0")])
def test_a_transformer_that_cannot_do_the_job_is_refused(untrained, saved, kind, cause):
    with pytest.raises(InputError, match=cause):
        untrained(encoder=saved(kind)[0])


def test_each_event_has_a_marker_and_no_window_drops_one(data, untrained):
    text, model = data.texts[0], untrained()
    marked = model.library.marked(text)
    for event, marker, trigger in zip(text.events, marked.markers, marked.triggers, strict=True):
        assert (marked.tokens[marker], trigger) == (EVENT_MARKER, [marker + 1])
        assert model.backbone.tokenizer.decode(marked.tokens[marker + 1]) == event.text
    windows = marked.windows(16, range(len(text.events)))
    assert max(map(len, windows)) <= 16
    assert set(marked.markers) <= {position for window in windows for position in window}


def test_a_question_marks_its_context_in_chain_order_and_its_options_in_text_order(data, untrained):
    prompt = replace(data.train[0].prompt, context=(3, 0), options=(5, 1))
    marked = untrained().library.marked(prompt.text).for_question(prompt)
    (c1, c2, *_), (o1, o2, *_) = NUMBERED_MARKERS, OPTION_MARKERS
    assert [marked.tokens[at] for at in marked.markers[:6]] == [c2, o1, EVENT_MARKER, c1, EVENT_MARKER, o2]


@pytest.mark.parametrize(
    ("overrides", "passes"), [({"marking": "question"}, 12), ({}, 2), ({"fine_tune": False}, 1)], ids=str
)
def test_passes_of_the_encoder_for_scoring_six_questions_twice(data, untrained, overrides, passes):
    model, calls = untrained(**overrides), []
    model.network.reader.encoder.register_forward_hook(lambda *_: calls.append(1))
    prompts = [example.prompt for example in data.train if example.prompt.text is data.texts[0]][:6]
    assert model.score(prompts) == model.score(prompts)
    assert len(calls) == passes


def test_too_many_events_are_refused_before_training_and_in_scoring_rather_than_cut(dataset, data, untrained, tmp_path):
    with pytest.raises(InputError, match="has 12 events, and `max_events` is 10"):
        train(find_model("docscript"), dataset, tmp_path / "run", Preset.SMOKE, {"max_events": 10})
    assert not (tmp_path / "run").exists()
    with pytest.raises(InputError, match="has 12 events"):
        untrained(max_events=10).score([data.train[0].prompt])
