from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.documents import Document, Span
from annotation.errors import InputError
from annotation.meanings import MeaningTable
from annotation.stages import Layer
from annotation.text import TOKEN
from docsep_app.project_templates import Template
from modeling.catalog import find_model
from modeling.entry import Preset
from modeling.extraction.suggesting import Trained, suggest
from modeling.extraction.tags import passages_of, span_scores, stretches_of, tags_of
from modeling.extraction.teaching import teach
from modeling.prediction import Predictor
from modeling.training.train import train
from tests.builders import STEPS, annotate, story

MEANINGS = MeaningTable()


def dated(number):
    document = story(number)
    text = f"{document.text} That is due next May."
    return replace(
        document, text=text, spans=(*document.spans, Span("t", "time", "Date", ((len(text) - 9, len(text) - 1),)))
    )


def taught(layer, folder, documents=None, **settings):
    teach(layer, documents or map(dated, range(10)), MEANINGS, folder, Preset.SMOKE, settings)
    return Trained(folder)


@pytest.fixture(scope="module")
def tagger_folder(tmp_path_factory):
    taught(Layer.SPANS, folder := tmp_path_factory.mktemp("tagger"))
    return folder


@pytest.fixture(scope="module")
def linker(tmp_path_factory):
    return taught(Layer.TEMPORAL, tmp_path_factory.mktemp("linker"), steps=400)


def share_in_order(found):
    return sum(STEPS.index(s.link.source) < STEPS.index(s.link.target) for s in found) / len(found)


def bare(document):
    return replace(document, spans=(), links=())


def test_the_tagger_marks_a_new_document_as_gold_would(tagger_folder):
    tagger, gold = Trained(tagger_folder), dated(50)
    found = suggest([tagger], bare(gold), None, MEANINGS).spans
    assert {(s.span.type, s.span.fragments) for s in found} == {(span.type, span.fragments) for span in gold.spans}
    assert all(0.5 < s.confidence <= 1 for s in found)
    assert (tagger.record.held_out, tagger.record.scores["events, exact"].gold) == (1, 12)
    assert suggest([tagger], gold, None, MEANINGS).spans == []
    assert suggest([tagger], Document("blank", " \n"), None, MEANINGS).spans == []


@pytest.mark.parametrize(
    "change", [str, str.upper, lambda text: text.replace(" ", "\r\n"), lambda text: f"A new title. {text} Signed."]
)
def test_nothing_is_suggested_on_a_training_document_or_a_copy(tagger_folder, change):
    for number in range(10):  # the held-out one too: it chose the checkpoint
        found = suggest([Trained(tagger_folder)], Document("new name", change(dated(number).text)), None, MEANINGS)
        assert found.spans == []
        assert "trained on this document" in found.withheld[Layer.SPANS]


def test_the_link_extractor_suggests_the_steps_of_a_new_document(linker):
    found = suggest([linker], replace(dated(50), links=()), Template.GENERAL.schema(), MEANINGS).links
    assert {s.link.label for s in found} == {"Before"}
    assert 6 <= len(found) < 3 * len(STEPS)
    assert share_in_order(found) > 0.8
    assert linker.record.scores["temporal links"].f1 > 0.8


def test_links_are_turned_round_for_a_schema_with_only_the_inverse(linker):
    schema = Template.GENERAL.schema()
    schema.link_types = [schema.link_types[0].model_copy(update={"label": "Later", "meaning": MEANINGS["After"]})]
    found = suggest([linker], replace(dated(50), links=()), schema, schema.meanings()).links
    assert {s.link.label for s in found} == {"Later"}
    assert share_in_order(found) < 0.2


def test_training_says_what_is_missing_and_never_overwrites(tagger_folder, tmp_path):
    with pytest.raises(InputError, match="no causal link"):
        taught(Layer.CAUSAL, tmp_path / "causal")
    with pytest.raises(InputError, match="No document has an event"):
        taught(Layer.SPANS, tmp_path / "spans", [bare(dated(0))])
    with pytest.raises(InputError, match="other settings or documents"):
        taught(Layer.SPANS, tagger_folder, [dated(0)])


@given(st.text("ab .\n😀", max_size=80), st.integers(3, 12))
def test_passages_hold_every_word_once_and_fit(text, room):
    passages = list(passages_of(Document("d", text), lambda word: [0] * min(3, len(word)), room))
    assert [word for passage in passages for word in passage.words] == [word.span() for word in TOKEN.finditer(text)]
    assert all(0 < len(passage.tokens) <= room for passage in passages)


def test_tags_turn_back_into_the_spans():
    document = annotate("They took place paid and left.", "took place,paid,left")
    tags = tags_of([word.span() for word in TOKEN.finditer(document.text)], document.spans)
    certain = [[float(tag == wanted) for wanted in range(3)] for tag, _ in tags]
    assert stretches_of(certain) == [range(1, 3), range(3, 4), range(5, 6)]


def test_overlap_is_matched_one_to_one():
    gold = annotate("On the first of May we paid.", "paid", "the first of May")
    scores = span_scores([gold], [annotate(gold.text, "paid", "first,May").spans])
    assert (scores["times, exact"].f1, scores["times, by overlap"].f1, scores["events, exact"].f1) == (0, 2 / 3, 1)


@pytest.fixture(scope="module")
def runs(dataset, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    train(find_model("bigram"), dataset, folder / "bigram", Preset.SMOKE, {"skips": 0})
    train(find_model("sgnn"), dataset, folder / "sgnn", Preset.SMOKE, {"steps": 100})
    train(find_model("docscript"), dataset, folder / "docscript", Preset.SMOKE, {"steps": 2})
    return folder


@pytest.mark.parametrize("name", ["bigram", "sgnn", "docscript"])
def test_every_other_event_is_ranked(runs, name):
    result = Predictor(runs / name).predict(story(50), STEPS[2:6])
    assert sorted(event.text for event in result.chain + result.ranking) == sorted(STEPS)
    assert [event.score for event in result.ranking] == sorted((e.score for e in result.ranking), reverse=True)
    assert name == "docscript" or STEPS[6] in [event.text for event in result.ranking[:2]]


def test_a_plain_text_is_tagged_or_read_by_the_word_list(runs, tagger_folder):
    for tagger, source in ((tagger_folder, "tagger"), (None, "word list")):
        result = Predictor(runs / "bigram", tagger).predict(bare(story(50)), ["Ship"])
        assert (result.events_from, len(result.ranking), result.ranking[0].text) == (source, 11, "unload")


@pytest.mark.parametrize(
    ("text", "chain", "cause"),
    [
        ("We pay, ship and pay.", ["pay"], "2 events 'pay'. Name one by its id: e1 at 3, e3 at 17"),
        ("We pay and ship.", ["sell"], "no event 'sell'"),
        ("We pay and ship.", ["pay", "ship"], "leaves at least one"),
        ("Nothing happens.", [], "train a tagger"),
    ],
)
def test_a_bad_chain_names_its_cause(runs, text, chain, cause):
    with pytest.raises(InputError, match=cause):
        Predictor(runs / "bigram").predict(Document("d", text), chain)
