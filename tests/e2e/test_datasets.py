import re
import zipfile

import networkx as nx
from playwright.sync_api import expect

from annotation.formats.writing import Format, export
from tests.builders import contract_like, story
from tests.e2e.accessibility import serious_findings
from tests.e2e.person import SLOW


def look(person):
    assert serious_findings(person.page) == []


def download(person, menu, item):
    person.press(menu)
    with person.page.expect_download() as started:
        person.page.get_by_role("menuitem", name=item).click()
    return started.value.path()


def upload(person, documents, folder):
    export(documents, Format.JSONL).save(folder)
    person.open_tab("Documents")
    person.upload(list(folder.iterdir()))


def start_building(person):
    person.open_tab("Datasets")
    person.page.get_by_role("link", name="Build dataset").click()


def test_a_dataset_is_forecast_built_read_compared_and_trained_on(visit, shared_server, tmp_path):
    admin = visit(shared_server).sign_in("admin", shared_server.password("admin"))
    page = admin.page
    admin.create_project("Versions")
    start_building(admin)
    expect(page.get_by_text("No gold to build from")).to_be_visible()
    upload(admin, [*(contract_like(n, events=80) for n in range(5)), *map(story, range(4))], tmp_path / "first")

    start_building(admin)
    page.get_by_label("Questions per document").fill("6")
    page.get_by_label("Labelled by").fill("A script")
    balanced, paper = admin.figure("Balanced"), admin.figure("As in the DocScript paper")
    expect(balanced.get_by_role("row", name="Questions")).to_have_text("Questions3661254", timeout=SLOW)
    paper.get_by_role("button", name="no questions").click()
    expect(paper).to_contain_text("share no ancestor")
    look(admin)
    admin.press("Build")
    expect(admin.figure("Train questions")).to_contain_text("36from 6 documents", timeout=SLOW)
    look(admin)
    assert "Labelled by: A script" in zipfile.Path(download(admin, "Download", "Parquet"), "README.md").read_text()
    first = page.url

    admin.open_tab("Questions")
    page.get_by_role("button", name="2", exact=True).click()
    expect(admin.figure("Question")).to_contain_text(re.compile(r"The answer\.“\w+” \w+ “\w+”.*#2"))
    expect(page.locator("mark")).to_have_count(9)
    look(admin)
    admin.open_tab("In the graph")
    expect(admin.figure("Graph").locator("text[data-event]")).to_have_count(9)
    look(admin)
    page.get_by_role("switch").check()
    expect(admin.figure("Graph").locator("text[data-event]").nth(11)).to_be_attached()
    look(admin)

    upload(admin, [story(8), story(9)], tmp_path / "second")
    admin.open_document("story-9", "Graph")
    assert len(nx.read_graphml(download(admin, "Save", "GraphML")).edges) == 11
    page.goto(first)
    expect(page.get_by_role("alert")).to_contain_text("Newly finished: story-8 and story-9")
    start_building(admin)
    expect(page.get_by_label("Keep the splits of dataset 1")).to_be_checked()
    admin.press("Build")
    page.get_by_role("tab", name="Compare").click(timeout=SLOW)
    expect(page.get_by_text("Neither tests on a document that the other trains on")).to_be_visible()
    expect(admin.figure("Added documents")).to_contain_text("story-8 and story-9")
    look(admin)

    start_building(admin)
    page.get_by_label("Cross-validation").select_option("3")
    expect(page.get_by_label("Keep the splits of dataset 2")).to_be_disabled()
    admin.press("Build")
    expect(admin.figure("Fold 3 questions")).to_contain_text("from 3 documents", timeout=SLOW)
    page.get_by_role("link", name="Train on this").click()
    page.get_by_label("Model", exact=True).select_option("pmi")
    page.get_by_label("Fold to test on").select_option("3")
    admin.press("Start training")
    expect(admin.figure("Test accuracy")).to_contain_text("18 questions", timeout=SLOW)


def test_gold_can_be_built_on_however_it_arrived_since_the_project_was_opened(visit, shared_server, tmp_path):
    admin, colleague = (visit(shared_server).sign_in("admin", shared_server.password("admin")) for _ in range(2))
    admin.create_project("Meanwhile")
    colleague.open_project("Meanwhile")
    admin.open_tab("People")
    upload(colleague, [story(0)], tmp_path / "first")
    start_building(admin)
    expect(admin.page.get_by_text("From 1 gold document.")).to_be_visible()

    export(list(map(story, range(1, 200))), Format.JSONL).save(tmp_path / "second")
    admin.open_tab("Documents")
    admin.preview(list((tmp_path / "second").iterdir()))
    admin.press("Import")
    expect(admin.row("story-0")).to_be_visible()
    start_building(admin)
    expect(admin.page.get_by_text("From 200 gold documents.")).to_be_visible(timeout=SLOW)
