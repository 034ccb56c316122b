import pytest

from tests.docsep_app.conftest import add_link, add_span


@pytest.fixture
def submitted(cast):
    cast.ana.finish(add_span("shall pay"), add_span("ship"), add_span("May", "time"), add_link("pay", "Before", "ship"))
    cast.ben.finish(add_span("pay"), add_span("ship"), add_link("ship", "After", "pay"))
    return cast


def test_adjudication_and_agreement_wait_for_everyone(cast):
    cast.ana.finish(add_span("pay"))
    cast.ben.edit(add_span("pay"))
    assert "Still to submit: ben" in cast.judge.get(f"{cast.at_document}/adjudication/").json()["detail"]
    assert cast.judge.get(f"{cast.at_project}/agreement/").json()["pairs"] == []


def test_agreement_is_measured_on_submitted_work(submitted):
    (pair,) = submitted.judge.get(f"{submitted.at_project}/agreement/").json()["pairs"]
    # Of 10 tokens, both mark 2 and only Ana marks 1: (0.9 - 0.62) / (1 - 0.62).
    assert (pair["annotators"], pair["events"]["kappa"]) == (["ana", "ben"], pytest.approx(28 / 38))


def test_decisions_produce_gold_and_its_graph(submitted):
    judge, at = submitted.judge, submitted.at_document
    boundary, missing = (item for item in judge.get(f"{at}/adjudication/").json()["spans"] if item["issue"])
    judge.send(
        f"{at}/decisions/", {"choices": {boundary["id"]: boundary["versions"][1]["id"], missing["id"]: "reject"}}
    )
    judge.send(f"{at}/decisions/", {"choices": {missing["id"]: None}})
    assert "still to decide: 1" in judge.send(f"{at}/gold/").json()["detail"]
    assert submitted.ana.delete(f"/api/work/{submitted.ana.work}/submission/").status_code == 403

    judge.send(f"{at}/decisions/", {"choices": {missing["id"]: "reject"}})
    gold = judge.send(f"{at}/gold/").json()["work"]
    graph = judge.get(f"/api/work/{gold}/graph/").json()
    assert [[event["words"] for event in node["events"]] for node in graph["nodes"]] == [["pay"], ["ship"]]
    assert [(edge["source"], edge["meanings"], edge["target"]) for edge in graph["edges"]] == [(0, ["before"], 1)]

    assert submitted.ana.edit(add_link("T2", "Before", "T1"), work=gold).status_code == 404
    judge.edit(add_link("T2", "Before", "T1"), work=gold)
    graph = judge.get(f"/api/work/{gold}/graph/").json()
    assert ([node["usable"] for node in graph["nodes"]], graph["edges"]) == ([False, False], [])
