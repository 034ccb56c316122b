from copy import deepcopy

import pytest

from docsep_app.project_templates import Template
from tests.docsep_app.conftest import add_link, add_span, hand_out, settle


def change(cast, edit, **moves):
    """Returns the consequences, having seen that nothing was saved before they were accepted."""
    path = f"{cast.at_project}/types/"
    before = cast.admin.get(path).json()["types"]
    edit(after := deepcopy(before))
    body = {"before": before, "after": after, **moves}
    reply = cast.admin.change(path, body).json()
    if reply.get("to_accept"):
        assert cast.admin.get(path).json()["types"] == before
        assert cast.admin.change(path, body | {"accepted": reply["to_accept"]}).json() == {"to_accept": None}
    return reply.get("detail") or reply["to_accept"]


@pytest.fixture
def drawn(cast):
    modal = add_span("pay")
    modal["after"]["attributes"] = {"modality": "shall"}
    cast.ana.finish(modal, add_span("ship"), add_link("pay", "Cause", "ship"))
    cast.ben.finish(add_span("shall pay"), add_span("ship"))
    return cast


@pytest.mark.parametrize("template", Template)
def test_a_templates_guidelines_cover_its_link_types(cast, template):
    project = cast.admin.send("/api/projects/", {"name": "New", "template": template, "in_stages": True}).json()
    guidelines = cast.admin.get(f"/api/projects/{project['id']}/guidelines/").json()["markdown"]
    assert [known.label for known in template.schema().link_types if known.label not in guidelines] == []
    assert [stage["kind"] for stage in project["stages"]] == ["spans", "temporal", "causal"]


def test_colours_keys_and_unused_types_change_at_once(drawn):
    def edit(schema):
        schema["span_types"][0] |= {"colour": "#000000", "key": "W"}
        del schema["link_types"][0]

    assert change(drawn, edit) is None
    assert drawn.ana.opened()["types"]["span_types"][0]["key"] == "w"


def test_removing_what_is_in_use_is_announced_and_loses_nothing(drawn):
    def edit(schema):
        schema["span_types"][0]["attributes"] = []
        del schema["link_types"][6]

    before = drawn.ana.opened()
    assert change(drawn, edit) == [
        "Cause links (1) stay as they are, but annotators can no longer choose the type.",
        "Event spans with modality (1) keep it, but it is no longer offered.",
    ]
    assert (drawn.ana.opened()["spans"], drawn.ana.opened()["links"]) == (before["spans"], before["links"])


def test_renaming_reaches_work_and_gold_and_keeps_decisions_and_sources(drawn):
    def edit(schema):
        schema["span_types"][0]["name"] = "Action"
        schema["link_types"][6] |= {"label": "Triggers", "meaning": "conditions"}

    judge = drawn.judge
    judge.work = settle(drawn)["work"]
    sources = judge.get(f"/api/work/{judge.work}/sources/").json()
    consequences = change(drawn, edit, span_moves={"Event": "Action"}, link_moves={"Cause": "Triggers"})
    assert "mean “conditions” instead of “causes”" in consequences[2]
    gold = judge.opened()
    for work in (drawn.ana.opened(), gold):
        assert ({span["type"] for span in work["spans"]}, work["links"][0]["label"]) == ({"Action"}, "Triggers")
    assert judge.send(f"{drawn.at_document}/gold/", {"stage": 0}).json()["work"] == judge.work
    assert (judge.opened(), judge.get(f"/api/work/{judge.work}/sources/").json()) == (gold, sources)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"key": "j"}, "editor uses the key"),
        ({"key": "t"}, "Two types have"),
        ({"name": " TIME"}, "Two span types"),
        ({"colour": "url(x)"}, "colour"),
    ],
)
def test_an_ambiguous_schema_is_refused(cast, parts, cause):
    assert cause in change(cast, lambda schema: schema["span_types"][0].update(parts))


def test_a_link_in_use_cannot_fall_to_another_stage(staged):
    for person in (staged.ana, staged.ben):
        person.finish(add_span("pay"), add_span("ship"))
    settle(staged)
    hand_out(staged)
    staged.ana.draw("pay", "Before", "ship")
    assert "another stage" in change(staged, lambda schema: schema["link_types"][0].update(meaning="causes"))
