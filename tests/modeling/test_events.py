import os
import shutil

import pytest
import spacy
from spacy.tokens import Doc
from spacy.vocab import Vocab

from annotation.errors import InputError
from annotation.questions.records import ArgumentText, Mention
from modeling.catalog import find_model
from modeling.data.dataset import Text
from modeling.data.events import Event
from modeling.data.parsing import EventReader, with_parsed_arguments
from modeling.entry import Preset
from modeling.evaluation.evaluate import evaluate_run
from modeling.training.train import train

WORDS = "😀 Hello. Mary gave the old\nbook to Jack. The buyer agreed to pay the fee and left. Acme shipped it."


@pytest.fixture(scope="module")
def pipeline():
    if not os.environ.get("DOCSEP_SPACY_PIPELINE"):
        pytest.skip("DOCSEP_SPACY_PIPELINE does not name en_core_web_sm or its folder")
    return os.environ["DOCSEP_SPACY_PIPELINE"]


@pytest.fixture
def text():
    events = [
        Mention(id=w, start=WORDS.index(w), end=WORDS.index(w) + len(w), text=w) for w in ("gave", "pay", "shipped")
    ]
    events[2].arguments = [ArgumentText(role="Theme", text="the\ngoods"), ArgumentText(role="agent", text="Seller")]
    return Text("deal", WORDS, events, [])


def test_without_a_parser_an_event_is_its_trigger_and_annotated_arguments(text):
    assert [event.phrase for event in EventReader().events(text)] == ["gave", "pay", "Seller shipped the goods"]


def test_a_parser_fills_in_only_events_with_no_annotated_arguments(text, pipeline):
    assert EventReader(pipeline).events(text) == [
        Event("gave", "Mary", "old book", "Jack"),
        Event("pay", "buyer", "fee"),
        Event("shipped", "Seller", "the goods"),
    ]


@pytest.mark.parametrize(
    ("tokens", "trigger", "expected"),
    [
        ("fees/nsubj:pass/1 paid/ROOT/1 by/case/3 Acme/obl:agent/1", (1, 2), Event("v", "fees", "", "Acme")),
        ("war/nsubj/1 took/ROOT/1 place/dobj/1 in/prep/1 May/pobj/3", (1, 3), Event("v", "war", "", "May")),
        ("their/poss/1 attack/ROOT/1 on/prep/1", (1, 2), Event("v", "their")),
    ],
)
def test_parts_follow_the_dependencies(tokens, trigger, expected):
    words, labels, heads = zip(*(token.split("/") for token in tokens.split()), strict=True)
    sentence = Doc(Vocab(), list(words), deps=list(labels), heads=list(map(int, heads)))
    assert with_parsed_arguments("v", sentence[slice(*trigger)]) == expected


@pytest.mark.parametrize(("name", "cause"), [("missing", "could not be loaded"), ("blank", "no dependency")])
def test_a_pipeline_that_cannot_parse_is_named(name, cause, tmp_path):
    spacy.blank("en").to_disk(tmp_path / "blank")
    with pytest.raises(InputError, match=cause):
        EventReader(tmp_path / name)


def test_a_run_says_what_its_events_are_and_keeps_its_parser(dataset, pipeline, tmp_path):
    spacy.load(pipeline).to_disk(copy := tmp_path / "pipeline")
    entry = find_model("roberta-fusion")
    bare = train(entry, dataset, tmp_path / "bare", Preset.SMOKE, {"steps": 2})
    parsed = train(entry, dataset, tmp_path / "run", Preset.SMOKE, {"steps": 2, "parser": str(copy)}, test=True)
    assert "each is only its trigger" in bare.notes[1]
    assert "of the training events have a subject or an object" in parsed.notes[1]
    shutil.rmtree(copy)
    assert evaluate_run(tmp_path / "run", dataset, "test") == parsed.evaluations["test"]
