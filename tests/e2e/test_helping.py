"""The leaderboard, suggestions and the ranking of next events, through the pages."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from annotation.formats.writing import Format, export
from tests.builders import STEPS, story
from tests.e2e import accessibility
from tests.e2e.person import SLOW


def look(person):
    assert accessibility.serious_findings(person.page) == []


@pytest.fixture
def admin(visit, shared_server, tmp_path):
    """In a new project with ten stories as gold, and one more with no annotations."""
    person = visit(shared_server).sign_in("admin", shared_server.password("admin"))
    person.create_project(tmp_path.name)
    export([*map(story, range(10)), replace(story(50), spans=(), links=())], Format.JSONL).save(tmp_path / "files")
    person.upload(list((tmp_path / "files").iterdir()))
    return person


def test_models_are_ranked_plotted_and_tried_on_a_document(admin):
    page = admin.page
    admin.open_tab("Training")
    for part, empty in (("What happens next", "No trained model yet"), ("Leaderboard", "No dataset to train on")):
        page.get_by_role("link", name=part).click()
        expect(page.get_by_text(empty)).to_be_visible()
    admin.build_dataset()
    admin.open_tab("Training")
    page.get_by_role("link", name="Leaderboard").click()
    expect(page.get_by_text("Nothing to rank yet")).to_be_visible()
    admin.press("Run models")
    for model in ("docscript", "word2vec", "majority", "pmi", "sgnn"):
        page.get_by_label(model, exact=True).click()
    page.get_by_label("Preset").select_option("smoke")
    page.get_by_label("Changed settings").fill("bert.steps=5")
    admin.press("Start 3 runs")
    expect(page.get_by_text("None of the chosen models has the setting")).to_be_visible()
    look(admin)
    page.get_by_label("Changed settings").fill("")
    admin.press("Start 3 runs")
    expect(admin.figure("Runs to go")).to_be_visible()
    ranking = page.get_by_role("table", name="Ranking")
    expect(ranking.get_by_role("link")).to_have_count(3, timeout=SLOW)
    expect(ranking).to_contain_text("Best cheap rule")
    expect(page.get_by_role("img", name="Accuracy by the chain's length")).to_be_visible()
    look(admin)
    admin.open_tab("By kind of link")
    expect(page.get_by_role("columnheader", name="Temporal links only")).to_be_visible()
    admin.open_tab("Training curves")
    expect(page.locator("svg[aria-label='Training loss'] [aria-label=line] path")).to_be_attached()
    admin.open_tab("Errors")
    page.get_by_label("Answered wrong by").select_option(label="random")
    expect(page.get_by_role("table", name="Scores").get_by_role("row")).to_have_count(4)
    expect(page.locator("mark")).to_have_count(9)
    look(admin)
    admin.press("Export")
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Markdown").click()
    assert "| bigram |" in download.value.path().read_text()

    ranking.get_by_role("link", name="bigram").click()
    page.get_by_role("link", name="Try on a document").click()
    page.get_by_placeholder("Search by name").fill("50")
    page.get_by_role("option", name="story-50").click()
    results = page.get_by_role("region", name="Ranking")
    expect(results).to_be_visible(timeout=SLOW)
    admin.press("Clear")
    page.get_by_role("combobox", name="Chain").fill("pack")
    page.get_by_role("option", name="pack").click()
    admin.keys("Escape")
    ship = sorted(STEPS, key=story(50).text.index).index("ship") + 1
    page.locator(f".mark[data-span=e{ship}] rect").click()
    admin.press("Rank the next event")
    expect(results.get_by_role("button").first).to_contain_text(re.compile("unload|inspect"), timeout=SLOW)
    look(admin)


def test_suggestions_are_trained_turned_on_accepted_and_rejected(admin):
    page = admin.page
    admin.open_tab("Setup")
    page.get_by_label("Annotators for each document").fill("1")
    page.get_by_role("switch", name="Show a model's suggestions").click()
    admin.press("Save")
    expect(page.get_by_text("The stages are saved")).to_be_visible()
    page.get_by_role("link", name="Suggestions").click()
    for layer in ("Events and times", "Temporal links"):
        admin.figure(layer).get_by_label("Preset").select_option("smoke")
        admin.figure(layer).get_by_role("button", name="Train").click()
    expect(admin.figure("Temporal links")).to_contain_text("On 1 held out", timeout=SLOW)
    look(admin)

    admin.open_tab("Documents")
    page.get_by_label("Select story-50").check()
    admin.press("Assign 1")
    page.get_by_role("dialog").get_by_label("admin").check()
    admin.confirm("Assign 1 document")
    admin.open_document("story-50", "Annotate")
    panel = page.get_by_role("tabpanel")
    expect(panel).to_contain_text("12 open, 0 accepted", timeout=SLOW)
    admin.expect_marks()
    admin.keys("]", "+", "-")
    expect(panel).to_contain_text("10 open, 1 accepted, 1 rejected")
    expect(admin.status).to_contain_text("Suggested: Event")
    look(admin)
    assert [span["id"].split("-")[0] for span in admin.stored()["spans"]] == ["suggested"]
    page.reload()
    expect(panel).to_contain_text("10 open, 1 accepted, 1 rejected")
    admin.press("Bring back the rejected")
    page.get_by_label("Confidence").fill("50")
    admin.press("Accept 11 at or above")
    admin.expect_save_state()
    admin.press("Suggest again")
    expect(page.locator("g[data-suggested]").first).to_be_visible(timeout=SLOW)
    admin.keys("]", "+")
    look(admin)
    assert len(admin.stored()["links"]) == 1
