from tests.docsep_app.conftest import add_link, add_span, span


def removal(change):
    return {"item": change["item"], "before": change["after"], "after": None}


def test_history_says_who_changed_what_and_gives_every_earlier_state(cast):
    ana, at, link = cast.ana, f"/api/work/{cast.ana.work}", add_link("pay", "Before", "ship")
    noted = span("shall pay") | {"note": "twice?"}
    states = [ana.get(f"{at}/annotations/").json()]
    for changes in (
        [add_span("pay")],
        [add_span("ship"), link],
        [{"item": "span", "before": span("pay"), "after": span("shall pay"), "quote": "shall pay"}],
        [{"item": "span", "before": span("shall pay"), "after": noted, "quote": "shall pay"}],
        [removal(link), removal(add_span("ship"))],
    ):
        ana.edit(*changes)
        states.append(ana.get(f"{at}/annotations/").json())

    steps = ana.get(f"{at}/history/").json()["results"]
    assert {step["author"] for step in steps} == {"ana"}
    assert [step["lines"] for step in steps] == [
        ["Removed “shall pay” Before “ship”", "Removed Event “ship”"],
        ["Changed the note of Event “shall pay”"],
        ["Changed Event “pay” to Event “shall pay”"],
        ["Added Event “ship”", "Added “pay” Before “ship”"],
        ["Added Event “pay”"],
    ]
    assert ana.get(f"{at}/history/?before=3").json()["results"] == steps[3:]
    for revision, state in enumerate(states):
        earlier = ana.get(f"{at}/annotations/?revision={revision}").json()
        assert (sorted(earlier["spans"], key=str), earlier["links"]) == (
            sorted(state["spans"], key=str),
            state["links"],
        )
    assert "the latest is 5" in ana.get(f"{at}/annotations/?revision=6").json()["detail"]


def test_a_large_edit_is_told_in_counts(cast):
    cast.ana.edit(*map(add_span, ("We", "shall", "pay", "ship")), add_link("pay", "Before", "ship"))
    (step,) = cast.ana.get(f"/api/work/{cast.ana.work}/history/").json()["results"]
    assert step["lines"] == ["Added 4 spans", "Added 1 link"]


def test_each_reader_has_a_place_of_their_own(cast):
    at = f"/api/work/{cast.ana.work}"
    cast.ana.put(f"{at}/bookmark/", {"position": 9}, format="json")
    assert [person.get(f"{at}/").json()["bookmark"] for person in (cast.ana, cast.judge)] == [9, 0]


def test_guidelines_are_not_overwritten_from_a_stale_page(cast):
    at = f"{cast.at_project}/guidelines/"
    before = cast.ana.get(at).json()["markdown"]
    statuses = [cast.admin.put(at, {"before": before, "after": text}, format="json").status_code for text in "ab"]
    assert (statuses, cast.ana.get(at).json()) == ([204, 409], {"markdown": "a"})
