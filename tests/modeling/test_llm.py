import os
from pathlib import Path

import pytest

from annotation.errors import InputError
from modeling.baselines.llm.prompts import choice_prompt, lettered, passage, read_choice, read_relation
from modeling.catalog import find_model
from modeling.data.dataset import DatasetFolder, Text
from modeling.entry import Preset
from modeling.training.train import train
from tests.builders import annotate
from tests.llm_mock import KEY, running_llm

TEXT = Text.of(annotate("They paid, said so, said it again and then shipped it all.", "paid,shipped,said,again"))


@pytest.fixture
def llm(monkeypatch):
    with running_llm(monkeypatch) as server:
        yield server


@pytest.fixture
def ask(dataset, tmp_path):
    def run(model="llm-zero-shot", name="run", **settings):
        settings = {"backend": "endpoint", "document_words": 500} | settings
        return train(find_model(model), dataset, tmp_path / name, Preset.SMOKE, settings, test=True)

    return run


@pytest.mark.parametrize("model", ["llm-zero-shot", "llm-cot"])
def test_a_model_that_knows_the_order_gets_everything_right(llm, ask, model):
    result = ask(model).evaluations["test"]
    assert (result.accuracy, result.unreadable) == (1, 0)


def test_the_second_stage_offers_only_what_follows(llm, ask):
    ask("llm-cot")
    second = [prompt for prompt in llm.prompts if "Which event comes next" in prompt]
    assert second
    assert not any("event: before" in prompt for prompt in second)


@pytest.mark.parametrize("model", ["llm-zero-shot", "llm-cot"])
def test_unreadable_answers_count_as_wrong_and_are_reported(llm, ask, model):
    llm.answer = lambda prompt: "I cannot tell."
    result = ask(model).evaluations["test"]
    assert (result.accuracy, result.unreadable) == (0, result.questions)


def test_replies_are_cached_for_each_model(llm, ask):
    first, asked = ask(name="first"), len(llm.prompts)
    assert ask(name="second").evaluations == first.evaluations
    assert len(llm.prompts) == asked
    ask(name="third", language_model="another")
    assert len(llm.prompts) == 2 * asked


def test_rate_limits_are_retried(llm, ask):
    llm.refusals = [429, 429, 503, 429]
    assert ask(parallel_requests=1).evaluations["test"].accuracy == 1


@pytest.mark.parametrize(
    ("key", "refusals", "cause"),
    [
        (KEY, [], None),
        ("sk-made-up-wrong", [], "status 401. Check DOCSEP_LLM_KEY"),
        (KEY, [429] * 99, "still limiting the rate"),
        (KEY, [307], "status 307"),
        (KEY, [200], "does not answer as an OpenAI-compatible"),
        ("sk-made-up\nbroken", [], "Copy it again"),
    ],
)
def test_the_key_is_never_written(llm, ask, tmp_path, monkeypatch, caplog, key, refusals, cause):
    monkeypatch.setenv("DOCSEP_LLM_KEY", key)
    llm.refusals, llm.answer = refusals, lambda prompt: f"A) as {KEY} asks"
    if cause:
        with pytest.raises(InputError, match=cause) as raised:
            ask()
        assert "sk-made-up" not in str(raised.value)
    else:
        ask()
    files = [*tmp_path.rglob("*"), *Path(os.environ["DOCSEP_CACHE"]).rglob("*")]
    assert not any(b"sk-made-up" in file.read_bytes() for file in files if file.is_file())
    assert "sk-made-up" not in caplog.text


def test_nothing_is_sent_unless_both_the_server_and_the_run_ask_for_it(llm, dataset, ask, tmp_path, monkeypatch):
    train(find_model("llm-zero-shot"), dataset, tmp_path / "local", Preset.SMOKE, {})
    monkeypatch.delenv("DOCSEP_LLM_URL")
    with pytest.raises(InputError, match="No endpoint is set up"):
        ask()
    assert llm.prompts == []


@pytest.mark.parametrize(
    ("reply", "letter"),
    [
        ("B", "B"),
        (" (b)", "B"),
        ("B) said", "B"),
        ("**D**", "D"),
        ("[C] again", "C"),
        ("Not (A). The answer is D.", "D"),
        ("Shipped.", "D"),
        ("A payment comes next", None),
        ("(A) or (B)", None),
        ("E", None),
        ("", None),
    ],
)
def test_a_reply_is_read_only_if_it_names_one_option(reply, letter):
    options = lettered([3, 2, 1, 0])
    assert read_choice(reply, TEXT, options) == options.get(letter)


def test_a_relation_is_read_only_if_there_is_one():
    replies = ["After.", "It is caused by it", "before or after", "yes"]
    assert list(map(read_relation, replies)) == ["after", "caused", None, None]


def test_a_long_document_keeps_the_words_around_the_events():
    assert passage(TEXT, {"1": 0, "A": 3}, 6) == "Text: They [1] paid, said ... then [A] shipped it\n\n"


def test_the_prompt_holds_the_document_and_each_step_of_the_chain(dataset):
    prompt = DatasetFolder(dataset).examples("test")[0].prompt
    worded = choice_prompt(prompt, lettered(prompt.options), 500, {})
    assert all(word in worded for word in prompt.text.text.split())
    assert worded.count("is the event after") == len(prompt.context) - 1
