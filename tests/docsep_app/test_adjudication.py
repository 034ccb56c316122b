import pytest

from tests.docsep_app.conftest import add_link, add_person, add_span, configure, settle


@pytest.fixture
def submitted(cast):
    cast.ana.finish(add_span("shall pay"), add_span("ship"), add_span("May", "time"), add_link("pay", "Before", "ship"))
    cast.ben.finish(add_span("pay"), add_span("ship"), add_link("ship", "After", "pay"))
    return cast


def test_adjudication_and_agreement_wait_for_everyone(cast):
    cast.ana.finish(add_span("pay"))
    cast.ben.edit(add_span("pay"))
    assert "not everyone has submitted" in cast.judge.get(f"{cast.at_document}/adjudication/").json()["detail"]
    assert cast.judge.get(f"{cast.at_project}/agreement/").json()["report"]["pairs"] == []


def test_agreement_is_measured_on_submitted_work(submitted):
    (pair,) = submitted.judge.get(f"{submitted.at_project}/agreement/").json()["report"]["pairs"]
    # Of 10 tokens, both mark 2 and only Ana marks 1: (0.9 - 0.62) / (1 - 0.62).
    assert (pair["annotators"], pair["events"]["kappa"]) == (["ana", "ben"], pytest.approx(28 / 38))


def test_decisions_produce_gold_and_its_graph(submitted):
    judge, at = submitted.judge, submitted.at_document
    boundary, missing = (item for item in judge.get(f"{at}/adjudication/").json()["spans"] if item["issue"])
    judge.send(
        f"{at}/decisions/",
        {"stage": 0, "choices": {boundary["id"]: boundary["versions"][1]["id"], missing["id"]: "reject"}},
    )
    judge.send(f"{at}/decisions/", {"stage": 0, "choices": {missing["id"]: None}})
    assert "still to decide: 1" in judge.send(f"{at}/gold/", {"stage": 0}).json()["detail"]
    assert submitted.ana.delete(f"/api/work/{submitted.ana.work}/submission/").status_code == 400

    judge.send(f"{at}/decisions/", {"stage": 0, "choices": {missing["id"]: "reject"}})
    gold = judge.send(f"{at}/gold/", {"stage": 0}).json()["work"]
    graph = judge.get(f"/api/work/{gold}/graph/").json()
    assert [[event["words"] for event in node["events"]] for node in graph["nodes"]] == [["pay"], ["ship"]]
    assert [(edge["source"], edge["meanings"], edge["target"]) for edge in graph["edges"]] == [(0, ["before"], 1)]

    judge.work = gold
    assert submitted.ana.edit(add_span("We"), work=gold).status_code == 404
    judge.draw("ship", "Before", "pay")
    graph = judge.get(f"/api/work/{gold}/graph/").json()
    assert ([node["usable"] for node in graph["nodes"]], graph["edges"]) == ([False, False], [])


def test_two_consistent_people_can_merge_into_a_cycle_which_has_to_be_accepted(cast):
    spans = [add_span(words) for words in ("We", "pay", "ship")]
    cast.ana.finish(*spans, add_link("We", "Before", "pay"), add_link("pay", "Before", "ship"))
    cast.ben.finish(*spans, add_link("ship", "Before", "We"))
    at = cast.at_document
    choices = {item["id"]: item["versions"][0]["id"] for item in cast.judge.get(f"{at}/adjudication/").json()["links"]}
    cast.judge.send(f"{at}/decisions/", {"stage": 0, "choices": choices})
    refusal = cast.judge.send(f"{at}/gold/", {"stage": 0}).json()
    assert (refusal["work"], cast.document.works.filter(annotator=None).count()) == (None, 0)
    assert "“ship” Before “We”" in refusal["to_accept"][0]
    assert cast.judge.send(f"{at}/gold/", {"stage": 0, "accepted": refusal["to_accept"]}).json()["work"]


def test_each_gold_item_says_where_it_came_from(submitted):
    judge, at = submitted.judge, submitted.at_document
    boundary, _ = (item for item in judge.get(f"{at}/adjudication/").json()["spans"] if item["issue"])
    written = {"kind": "event", "type": "Event", "fragments": [[2, 14]]}
    outside = judge.send(
        f"{at}/decisions/", {"stage": 0, "choices": {boundary["id"]: written | {"fragments": [[2, 99]]}}}
    )
    assert "outside the text" in outside.json()["detail"]
    judge.send(f"{at}/decisions/", {"stage": 0, "choices": {boundary["id"]: written}})
    judge.work = settle(submitted)["work"]
    judge.edit(add_span("then"))
    sources, gold = judge.get(f"/api/work/{judge.work}/sources/").json(), judge.opened()
    assert {
        gold["text"][slice(*s["fragments"][0])]: tuple(sources["spans"][s["id"]].values()) for s in gold["spans"]
    } == {
        "We shall pay": ("written", [], "judge", False),
        "then": ("edited", [], "judge", False),
        "ship": ("agreed", ["ana", "ben"], "", False),
        "May": ("accepted", ["ana"], "judge", False),
    }
    assert [source["how"] for source in sources["links"].values()] == ["agreed"]


def test_hidden_names_never_reach_the_page(submitted):
    configure(submitted, hide_names=True)
    page = submitted.judge.get(f"{submitted.at_document}/adjudication/")
    assert page.json()["annotators"] == ["Annotator A", "Annotator B"]
    assert b'"ana"' not in page.content
    assert b'"ben"' not in page.content


def test_a_majority_makes_gold_by_itself_only_where_the_stage_says_so(submitted):
    cai = add_person(submitted, "cai")
    configure(submitted, annotators=3, self_service=True)
    cai.work = cai.send(f"{submitted.at_project}/next/").json()["work"]
    cai.finish(add_span("pay"), add_span("ship"))
    assert "still to decide: 3" in submitted.judge.send(f"{submitted.at_document}/gold/", {"stage": 0}).json()["detail"]
    configure(submitted, merging="majority")
    submitted.judge.work = submitted.judge.send(f"{submitted.at_document}/gold/", {"stage": 0}).json()["work"]
    gold = submitted.judge.opened()
    assert ([span["fragments"] for span in gold["spans"]], len(gold["links"])) == ([[[11, 14]], [[21, 25]]], 1)


def test_decisions_survive_work_being_sent_back(submitted):
    judge, at = submitted.judge, submitted.at_document
    choices = {item["id"]: "reject" for item in judge.get(f"{at}/adjudication/").json()["spans"] if item["issue"]}
    judge.send(f"{at}/decisions/", {"stage": 0, "choices": choices})
    judge.send(f"/api/work/{submitted.ben.work}/return/", {"text": "Look at the times."})
    submitted.ben.finish(add_span("May", "time"))
    assert len(judge.get(f"{at}/adjudication/").json()["decisions"]) == 1
    assert judge.get(f"{submitted.at_project}/agreement/").json()["returned"] == 1


def test_cells_lead_to_their_cases_and_figures_follow_edits(submitted):
    def cases(query):
        found = submitted.judge.get(f"{submitted.at_project}/agreement/cases/?{query}").json()["results"]
        return [case["sides"] for case in found]

    def times_f1():
        return submitted.judge.get(f"{submitted.at_project}/agreement/").json()["documents"][0]["rows"]["times"]["f1"]

    assert cases("row=events&first_has=marked&second_has=not marked") == [["Event “shall pay”", "Event “pay”"]]
    assert cases("row=spans&label=time&first=ana&second=ben") == [["Time “May”", "not marked"]]
    assert cases("row=spans&until=2000-01-01") == cases("row=spans&document=999") == []
    assert times_f1() == 0
    submitted.ben.delete(f"/api/work/{submitted.ben.work}/submission/")
    submitted.ben.finish(add_span("May", "time"))
    assert times_f1() == 1
    assert b"Timex & 1.000" in submitted.judge.get(f"{submitted.at_project}/agreement/table/?table=latex").content
